package forager.pack;

import static java.util.stream.Collectors.joining;

import forager.job.BadRequest;
import forager.job.Failure;
import forager.script.Dialect;
import forager.script.Script;
import forager.script.TableName;
import forager.warehouse.Column;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.OptionalInt;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A table that a pack loads from raw files, one file for each partition.
 *
 * @param files the files' names, with the partition column in braces: {@code trip_data_{month}.csv}
 * @param missing words that stand for "no value" in these files, besides an empty field
 * @param required numbers and times without which a row is broken, as a row of totals is
 */
public record RawTable(
        String name,
        String files,
        List<Column> columns,
        Parameter partition,
        List<String> missing,
        List<String> required) {
    static final Set<String> KEYS = Set.of("files", "partition", "missing", "required");

    private static final Pattern CREATE = Pattern.compile("(?is)CREATE\\s+TABLE\\s+(\\w+)\\s*\\((.*)\\)");
    private static final Pattern COLUMN = Pattern.compile("(?i)([a-z]\\w*)\\s+(string|int|bigint|double|timestamp)");
    private static final Pattern PARTITION = Pattern.compile("(\\w+)\\s+(\\d{1,9})\\.\\.(\\d{1,9})");

    static RawTable from(PackFile file) {
        String sql = Script.split(file.body(), Dialect.HIVE).stream()
                .map(Script.Statement::sql)
                .collect(joining(";"));
        Matcher create = PackFile.match(CREATE, sql, "CREATE TABLE trip (medallion STRING, …)");
        List<Column> columns = Arrays.stream(create.group(2).split(",", -1))
                .map(column -> PackFile.match(
                        COLUMN,
                        column.strip().toLowerCase(Locale.ROOT),
                        "name STRING, INT, BIGINT, DOUBLE or TIMESTAMP"))
                .map(column -> new Column(column.group(1), column.group(2)))
                .toList();
        Matcher values = PackFile.match(PARTITION, file.required("partition"), "month 1..12");
        Parameter partition = new Parameter(
                TableName.plainName("column", values.group(1)),
                Parameter.Type.INTEGER,
                values.group(2) + ".." + values.group(3),
                values.group(2));
        if (!columns.stream()
                .filter(column -> column.kind() != Column.Kind.TEXT)
                .map(Column::name)
                .toList()
                .containsAll(file.list("required"))) {
            throw new Failure("Only its own number and time columns can be required.");
        }
        String files = file.required("files");
        if (!files.contains("{" + partition.name() + "}")) {
            throw new Failure("The files' names must hold {" + partition.name() + "}.");
        }
        return new RawTable(
                TableName.plainName("table", create.group(1)),
                files,
                columns,
                partition,
                file.list("missing"),
                file.list("required"));
    }

    public Column partitionColumn() {
        return new Column(partition.name(), "int");
    }

    /** The partition that a file of this name holds, in any letter case, if it is one of this table's files. */
    public OptionalInt partitionOf(String fileName) {
        String pattern = Pattern.quote(files).replace("{" + partition.name() + "}", "\\E(\\d{1,9})\\Q");
        Matcher name = Pattern.compile(pattern, Pattern.CASE_INSENSITIVE).matcher(fileName);
        if (!name.matches()) {
            return OptionalInt.empty();
        }
        try {
            return OptionalInt.of(Integer.parseInt(partition.check(name.group(1))));
        } catch (BadRequest e) {
            throw new Failure("In the name " + fileName + ", " + e.getMessage(), e);
        }
    }
}
