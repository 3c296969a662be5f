package forager.engine.spark;

import static forager.engine.Dialects.SPARK;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import forager.core.data.Column;
import forager.core.data.Result;
import forager.core.data.Row;
import forager.core.sql.TableName;
import forager.engine.FileStats;
import forager.engine.MissingTableException;
import forager.engine.Partition;
import forager.engine.StatementRefusedException;
import forager.engine.Table;
import forager.engine.metastore.MetastoreCatalog;
import forager.engine.metastore.MetastoreSession;
import forager.engine.metastore.TableDescription;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

final class SparkCatalog extends MetastoreCatalog {
    /** Spark shows "redacted" for a property that has one of these in it, as the mark of a table named urls would. */
    private static final Pattern REDACTED = Pattern.compile("(?i)secret|password|token|access.?key|url");

    private static final String IN_HEX = "hex:";

    private static final Pattern STATISTICS = Pattern.compile("(\\d+) bytes(?:, (\\d+) rows)?");

    SparkCatalog(MetastoreSession session) {
        super(session);
    }

    /** A property's value in a form that Spark will show again. */
    static String showable(String value) {
        return REDACTED.matcher(value).find() ? IN_HEX + HexFormat.of().formatHex(value.getBytes(UTF_8)) : value;
    }

    private static String shown(String value) {
        return value.matches(IN_HEX + "([0-9a-f]{2})++")
                ? new String(HexFormat.of().parseHex(value.substring(IN_HEX.length())), UTF_8)
                : value;
    }

    @Override
    public TableDescription describe(TableName table) {
        Result description = session.query("DESCRIBE FORMATTED " + SPARK.quoteIdentifier(table));
        // DESCRIBE runs the properties together, in a way that cannot be taken apart.
        Map<String, String> properties = new HashMap<>();
        session.query("SHOW TBLPROPERTIES " + SPARK.quoteIdentifier(table))
                .rows()
                .forEach(row -> properties.put(row.text(0), shown(row.text(1))));
        return parse(description, properties);
    }

    @Override
    protected TableDescription describe(TableName table, Partition partition) {
        return parse(
                session.query("DESCRIBE FORMATTED " + SPARK.quoteIdentifier(table) + " PARTITION ("
                        + partition.specification() + ")"),
                new HashMap<>());
    }

    /** Spark lists a partition column among the columns, and again under its own heading. */
    private static TableDescription parse(Result result, Map<String, String> properties) {
        List<Column> columns = new ArrayList<>();
        List<String> keys = new ArrayList<>();
        List<String> comments = new ArrayList<>();
        Map<String, String> facts = new HashMap<>();
        String section = "";
        for (Row row : result.rows()) {
            String name = row.text(0);
            // A column's name may start in the same way, but it has a type.
            if (name.startsWith("# ") && (row.text(1).isEmpty() || row.text(1).equals("data_type"))) {
                section = name.equals("# col_name") ? section : name;
            } else if (section.isEmpty() && !name.isEmpty()) {
                columns.add(new Column(name, row.text(1)));
                comments.add(row.text(2));
            } else if (section.equals("# Partition Information") && !name.isEmpty()) {
                keys.add(name);
            } else if (section.startsWith("# Detailed")) {
                facts.putIfAbsent(name, row.text(1));
            }
        }
        List<Column> partitionColumns =
                keys.stream().flatMap(key -> Column.find(columns, key).stream()).toList();
        columns.removeAll(partitionColumns);
        properties.put("comment", facts.getOrDefault("Comment", ""));
        Matcher statistics =
                STATISTICS.matcher(facts.getOrDefault("Statistics", facts.getOrDefault("Partition Statistics", "")));
        boolean analyzed = statistics.lookingAt();
        properties.put("totalSize", analyzed ? statistics.group(1) : "");
        properties.put("numRows", analyzed ? requireNonNullElse(statistics.group(2), "") : "");
        return new TableDescription(
                TableDescription.kindOf(facts.getOrDefault("Type", "")),
                facts.getOrDefault("Owner", ""),
                columns,
                partitionColumns,
                comments,
                facts.getOrDefault("Location", ""),
                format(facts),
                facts.getOrDefault("View Text", ""),
                Stream.of("Provider", "Serde Library", "InputFormat", "Storage Properties")
                        .map(fact -> facts.getOrDefault(fact, ""))
                        .collect(joining(" ")),
                properties);
    }

    private static String format(Map<String, String> facts) {
        String provider = facts.getOrDefault("Provider", "").toLowerCase(Locale.ROOT);
        return switch (provider) {
            case "", "hive" ->
                TableDescription.formatOf(
                        facts.getOrDefault("Serde Library", ""), facts.getOrDefault("InputFormat", ""));
            case "orc", "csv", "json" -> provider.toUpperCase(Locale.ROOT);
            default -> Character.toUpperCase(provider.charAt(0)) + provider.substring(1);
        };
    }

    @Override
    public Optional<String> staleness(TableName name) {
        return super.staleness(name)
                .or(() -> skipsLines(name)
                        ? Optional.of(name + " is set to skip its files' header lines, but Spark reads them as rows.")
                        : Optional.empty());
    }

    private boolean skipsLines(TableName name) {
        try {
            return session.query("SHOW TBLPROPERTIES " + SPARK.quoteIdentifier(name)).rows().stream()
                    .anyMatch(row -> row.text(0).equals("skip.header.line.count")
                            && !row.text(1).equals("0"));
        } catch (MissingTableException | StatementRefusedException e) {
            // The query itself will say so, if it matters.
            return false;
        }
    }

    @Override
    public String databaseLocation(String database) {
        return session.query("DESCRIBE DATABASE " + SPARK.quoteIdentifier(database)).rows().stream()
                .filter(row -> row.text(0).equals("Location"))
                .map(row -> row.text(1))
                .findFirst()
                .orElse("");
    }

    @Override
    public Optional<FileStats> fileStats(TableName name) {
        String location = describe(name).location();
        return location.isEmpty() ? Optional.empty() : filesIn(location);
    }

    @Override
    protected Optional<FileStats> filesOf(Table table, Partition partition, String location) {
        // The listing of a table's directory would miss a partition that lies elsewhere.
        return partition.values().size() < table.partitionColumns().size() ? Optional.empty() : filesIn(location);
    }

    /** Spark cannot see Hive's transactions. */
    @Override
    protected boolean isBeingWritten(TableName table) {
        return true;
    }

    /** Lists the files without reading them. Empty where the user may not. */
    Optional<FileStats> filesIn(String location) {
        try {
            // The source binaryFile leaves out empty files, and follows the directories of partitions.
            Row files = session.row(
                    "SELECT count(*), coalesce(sum(length), 0), coalesce(max(unix_millis(modificationTime)), 0) FROM binaryFile."
                            + SPARK.quoteIdentifier(location));
            return Optional.of(new FileStats(files.count(0), files.count(1), files.count(2)));
        } catch (StatementRefusedException | MissingTableException e) {
            return Optional.empty();
        }
    }
}
