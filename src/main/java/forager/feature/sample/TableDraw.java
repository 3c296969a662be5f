package forager.feature.sample;

import static java.util.stream.Collectors.joining;

import forager.core.data.Column;
import forager.core.data.DataType;
import forager.core.job.BadRequest;
import forager.core.sql.SqlDialect;
import forager.engine.Session;
import forager.engine.Table;
import forager.feature.pack.Fragments;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * The query that draws from any table. Every row gets a digest of the seed and its key. With no key columns, a row's key is
 * its values and its number among equal rows. A fraction takes the digests below a threshold, and a quota the lowest ones.
 *
 * @param unionsAsStructs whether unions are taken apart for the draw, because Hive 3's window functions break them
 */
record TableDraw(SqlDialect dialect, Fragments fragments, Table table, SampleDesign design, boolean unionsAsStructs) {
    static TableDraw on(Session session, Fragments fragments, Table table, SampleDesign design) {
        boolean unionsAsStructs = table.columns().stream().anyMatch(TableDraw::hasUnion)
                && session.query("SELECT version()").firstColumn().get(0).matches("[23]\\..*");
        return new TableDraw(session.dialect(), fragments, table, design, unionsAsStructs);
    }

    private static boolean hasUnion(Column column) {
        return column.dataType().hasUnion();
    }

    /**
     * @param rows what goes after FROM
     * @param strata present if quotas are to be met
     */
    String query(String rows, Optional<ClassCounts> strata) {
        String values = table.withNulls(rows, dialect);
        if (!unionsAsStructs) {
            return drawn(values, strata);
        }
        String apart = select(
                column ->
                        "if(%1$s IS NULL, NULL, extract_union(%1$s))".formatted(dialect.quoteIdentifier(column.name())),
                values);
        return select(this::putTogether, "(" + drawn("(" + apart + ") apart", strata) + ") drawn");
    }

    private String select(Function<Column, String> forUnion, String rows) {
        return table.allColumns().stream()
                .map(column -> (hasUnion(column) ? forUnion.apply(column) + " AS " : "")
                        + dialect.quoteIdentifier(column.name()))
                .collect(joining(", ", "SELECT ", " FROM " + rows));
    }

    /** A union inside another value stays a struct, with a field for each member. */
    private String putTogether(Column column) {
        String name = dialect.quoteIdentifier(column.name());
        if (!(column.dataType() instanceof DataType.UnionOf union)) {
            return name;
        }
        StringBuilder tag = new StringBuilder("CASE");
        StringBuilder members = new StringBuilder();
        for (int i = 0; i < union.members().size(); i++) {
            tag.append(" WHEN %s.tag_%d IS NOT NULL THEN %2$d".formatted(name, i));
            members.append(", %s.tag_%d".formatted(name, i));
        }
        return "if(%s IS NULL, NULL, create_union(%s ELSE 0 END%s))".formatted(name, tag, members);
    }

    private String drawn(String rows, Optional<ClassCounts> strata) {
        String columns = dialect.names(table.allColumns());
        String digests = "SELECT " + columns + ", md5(concat("
                + design.draw().toSql(dialect).get("draw_seed") + ", '|', forager_key)) AS forager_digest FROM ("
                + keyed(columns, rows) + ") keyed";
        if (strata.isEmpty() || strata.get().sizes().isEmpty()) {
            return "SELECT " + columns + " FROM (" + digests + ") digested WHERE forager_digest < "
                    + dialect.quoteLiteral(Draw.threshold(design.draw().fraction()));
        }
        ClassCounts classes = strata.get();
        List<Long> quotas = design.quotas(classes.sizes());
        List<String> thresholds = IntStream.range(0, quotas.size())
                .mapToObj(i -> dialect.quoteLiteral(
                        thresholdFor(quotas.get(i), classes.sizes().get(i))))
                .toList();
        return """
                SELECT %1$s FROM (
                  SELECT %1$s, rank() OVER (%2$s ORDER BY forager_digest) AS forager_rank FROM (%3$s) digested WHERE forager_digest < %4$s
                ) ranked WHERE forager_rank <= %5$s""".formatted(
                        columns,
                        quotas.size() == 1 ? "" : "PARTITION BY " + classes.expression(),
                        digests,
                        classes.choose(thresholds, dialect),
                        classes.choose(quotas.stream().map(String::valueOf).toList(), dialect));
    }

    /** A threshold that keeps most rows out of the sort. It lets through ten standard deviations more than are needed. With keys it lets all through, because their number is unknown. */
    private String thresholdFor(long quota, long rows) {
        double share = design.keys().isEmpty() ? (quota + 10 * Math.sqrt((double) quota) + 100) / rows : 1;
        return Draw.threshold(BigDecimal.valueOf(Math.min(1, share)));
    }

    private String keyed(String columns, String rows) {
        if (!design.keys().isEmpty()) {
            List<Column> keys = design.keys().stream().map(table::column).toList();
            for (Column key : keys) {
                if (key.kind() == Column.Kind.NESTED) {
                    throw new BadRequest(key.name() + " is nested, so it cannot be a key.");
                }
            }
            return "SELECT " + columns + ", " + key(keys) + " AS forager_key FROM " + rows;
        }
        // Hive cannot turn nested values into text.
        List<Column> plain = table.allColumns().stream()
                .filter(column -> column.kind() != Column.Kind.NESTED)
                .toList();
        return """
                SELECT %1$s, concat(forager_values, '|', cast(row_number() OVER (PARTITION BY forager_values ORDER BY forager_values) AS string)) AS forager_key
                FROM (SELECT %1$s, md5(%2$s) AS forager_values FROM %3$s) valued""".formatted(columns, plain.isEmpty() ? "''" : key(plain), rows);
    }

    private String key(List<Column> columns) {
        return columns.stream().map(this::part).collect(joining(", ", "concat_ws('|', ", ")"));
    }

    /** The same text on every warehouse. */
    private String part(Column column) {
        return column.kind() == Column.Kind.DOUBLE || column.kind() == Column.Kind.FLOAT
                ? fragments.call("number_key", dialect, dialect.quoteIdentifier(column.name()))
                : fragments.call("key", dialect, fragments.text(column, dialect));
    }
}
