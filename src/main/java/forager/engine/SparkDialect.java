package forager.engine;

import static java.util.stream.Collectors.joining;

import forager.core.data.Column;
import forager.core.sql.PlanStep;
import forager.core.sql.SourcePosition;
import forager.core.sql.SqlRunner;
import forager.core.sql.TableName;
import java.util.List;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Spark reads scripts, names and literals as Hive does. */
final class SparkDialect extends HiveDialect {
    private static final Pattern POSITION = Pattern.compile("(?:; | ?\\()line (\\d{1,9}),? pos (\\d{1,9})[;)]?");

    @Override
    public String packName() {
        return "spark";
    }

    @Override
    public String title() {
        return "Spark SQL";
    }

    @Override
    public boolean has(Trait trait) {
        return trait == Trait.BEELINE_SCRIPTS
                || trait == Trait.BACKSLASH_STRINGS
                || trait == Trait.AMBIGUOUS_WEEKDAY_PATTERN;
    }

    /** Spark's hash passes over NULL, and takes no map. */
    @Override
    public String rowHash(List<Column> columns) {
        return columns.stream()
                .map(column -> (column.kind() == Column.Kind.NESTED
                                ? "to_json(%1$s), %1$s IS NULL"
                                : "%1$s, %1$s IS NULL")
                        .formatted(quoteIdentifier(column.name())))
                .collect(joining(", ", "(xxhash64(", ") & 4294967295)"));
    }

    @Override
    public String afterOrderBy() {
        return "";
    }

    @Override
    public String nestedScan(TableName table) {
        return quoteIdentifier(table);
    }

    @Override
    public List<PlanStep> plan(SqlRunner session, String statement) {
        return SparkPlan.of(session, statement);
    }

    @Override
    public OptionalInt faultOffset(String sql, String engineMessage) {
        Matcher at = POSITION.matcher(engineMessage);
        return at.find()
                ? OptionalInt.of(
                        SourcePosition.startOfLine(sql, Integer.parseInt(at.group(1))) + Integer.parseInt(at.group(2)))
                : OptionalInt.empty();
    }

    @Override
    public String withoutPosition(String message) {
        return POSITION.matcher(message).replaceFirst("").strip();
    }
}
