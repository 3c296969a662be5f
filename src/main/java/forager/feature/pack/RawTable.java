package forager.feature.pack;

import static forager.engine.Dialects.HIVE;
import static java.util.stream.Collectors.joining;

import forager.core.data.Column;
import forager.core.job.Failure;
import forager.core.sql.Script;
import forager.core.sql.TableName;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A table that a pack loads from raw files.
 *
 * @param headers each column's name, by each way in which a file may head it, as {@link #bare} gives that
 * @param optional columns that a file may lack, and that are NULL for it
 * @param missing words that stand for "no value" in these files, besides an empty field
 * @param trims whether the spaces around a text are no part of it, and an empty text is no value
 * @param required numbers and times without which a row is broken, as a row of totals is
 * @param key rows without it are set aside, and of several with the same, one is kept
 * @param prefer of those, the one with the greatest values in these columns
 * @param reports conditions in DuckDB's SQL, by what the rows that meet them are called when a load counts them
 */
public record RawTable(
        String name,
        FileNames files,
        List<Column> columns,
        Map<String, String> headers,
        List<String> optional,
        List<String> missing,
        boolean trims,
        List<String> required,
        Optional<String> key,
        List<String> prefer,
        Map<String, String> reports) {
    static final Set<String> KEYS =
            Set.of("files", "partition", "also", "optional", "missing", "trim", "required", "key", "prefer", "report");
    private static final Pattern CREATE = Pattern.compile("(?is)CREATE\\s+TABLE\\s+(\\w+)\\s*\\((.*)\\)");
    private static final Pattern COLUMN = Pattern.compile("(?i)([a-z]\\w*)\\s+(string|int|bigint|double|timestamp)");
    private static final Pattern ALSO = Pattern.compile("(\\w+)\\s*=\\s*(.+)");
    private static final Pattern REPORT = Pattern.compile("([^:]+):\\s*(.+)");

    static RawTable from(PackFile file) {
        String sql = Script.split(file.body(), HIVE).stream()
                .map(Script.Statement::sql)
                .collect(joining(";"));
        Matcher create = PackFile.match(CREATE, sql, "CREATE TABLE trip (medallion STRING, …)");
        List<Column> columns = new ArrayList<>();
        for (String declared : create.group(2).toLowerCase(Locale.ROOT).split(",", -1)) {
            Matcher parts = PackFile.match(COLUMN, declared.strip(), "name STRING, INT, BIGINT, DOUBLE or TIMESTAMP");
            columns.add(new Column(parts.group(1), parts.group(2)));
        }
        Function<String, Column> own = name ->
                Column.find(columns, name).orElseThrow(() -> new Failure("The table has no column " + name + "."));
        Function<String, String> named = own.andThen(Column::name);
        Function<String, String> typed = own.andThen(column -> {
            if (column.kind() == Column.Kind.TEXT) {
                throw new Failure("Only a number or a time can be required, or be the key.");
            }
            return column.name();
        });
        Map<String, String> headers = new HashMap<>();
        columns.forEach(column -> headers.put(bare(column.name()), column.name()));
        file.all("also", line -> {
                    Matcher parts = PackFile.match(ALSO, line, "tip_amount = tip_amt, gratuity");
                    return Map.entry(named.apply(parts.group(1)), parts.group(2));
                })
                .forEach(also -> Stream.of(also.getValue().split(",", -1))
                        .forEach(header -> headers.put(bare(header), also.getKey())));
        Map<String, String> reports = new LinkedHashMap<>();
        file.all("report", line -> PackFile.match(REPORT, line, "with a negative tip: tip < 0"))
                .forEach(parts -> reports.put(parts.group(1), parts.group(2)));
        FileNames files = FileNames.from(file);
        Optional<String> key = file.optional("key", typed.andThen(name -> {
            if (!files.partitions().isEmpty()) {
                throw new Failure("Only a table without partitions can have a key.");
            }
            return name;
        }));
        return new RawTable(
                TableName.plainName("table", create.group(1)),
                files,
                columns,
                headers,
                file.list("optional", named),
                file.list("missing"),
                file.oneOf("trim", "true|false", "true").map(Boolean::valueOf).orElse(false),
                file.list("required", typed),
                key,
                file.list("prefer", named),
                reports);
    }

    /** So that PostTypeId, "Post type id" and post_type_id are one. */
    public static String bare(String header) {
        return header.toLowerCase(Locale.ROOT).replaceAll("[^\\p{L}\\p{N}]", "");
    }

    public Optional<String> columnHeaded(String header) {
        return Optional.ofNullable(headers.get(bare(header)));
    }

    /** The columns that every file must have. */
    public List<String> expected() {
        return columns.stream()
                .map(Column::name)
                .filter(column -> !optional.contains(column))
                .toList();
    }

    /** The columns in which an empty field sets its row apart. */
    public List<String> neverEmpty() {
        return Stream.concat(key.stream(), required.stream()).distinct().toList();
    }

    /** Whether Hive can read its files by itself: one for each partition, all alike. */
    public boolean isPlain() {
        return !files.partitions().isEmpty()
                && optional.isEmpty()
                && reports.isEmpty()
                && headers.size() == columns.size()
                && files.patterns().stream().noneMatch(pattern -> pattern.endsWith(".parquet"));
    }
}
