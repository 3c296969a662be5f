package forager.engine.hive;

import static forager.engine.Dialects.HIVE;

import forager.core.data.Column;
import forager.core.data.Result;
import forager.core.sql.TableName;
import forager.core.sql.TableReferences;
import forager.engine.Catalog;
import forager.engine.FileStats;
import forager.engine.MissingTableException;
import forager.engine.Partition;
import forager.engine.Session;
import forager.engine.Staleness;
import forager.engine.StatementRefusedException;
import forager.engine.Table;
import forager.engine.TableOwnership;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

record HiveCatalog(Session session) implements Catalog {

    private static final Pattern ESCAPED = Pattern.compile("%([0-9A-Fa-f]{2})");

    @Override
    public List<String> databases() {
        return session.query("SHOW DATABASES").firstColumn().stream().sorted().toList();
    }

    @Override
    public List<Entry> tables(String database) {
        Set<String> views = Set.copyOf(names("SHOW VIEWS IN " + HIVE.quoteIdentifier(database)));
        return names("SHOW TABLES IN " + HIVE.quoteIdentifier(database)).stream()
                .sorted()
                .map(table -> new Entry(new TableName(database, table), views.contains(table)))
                .toList();
    }

    /** Spark's Thrift server puts the database first. */
    private List<String> names(String listing) {
        Result result = session.query(listing);
        int column = result.columns().size() > 1 ? 1 : 0;
        return result.rows().stream().map(row -> row.text(column)).toList();
    }

    @Override
    public Optional<Table> find(TableName name) {
        try {
            TableDescription table = describe(HIVE.quoteIdentifier(name));
            return Optional.of(new Table(
                    name,
                    table.kind(),
                    table.columns(),
                    table.partitionColumns(),
                    table.location(),
                    table.format(),
                    TableOwnership.read(name, table.properties())));
        } catch (MissingTableException e) {
            return Optional.empty();
        }
    }

    @Override
    public OptionalLong bytes(TableName name) {
        String size = describe(HIVE.quoteIdentifier(name)).properties().getOrDefault("totalSize", "");
        return size.matches("[1-9]\\d{0,17}") ? OptionalLong.of(Long.parseLong(size)) : OptionalLong.empty();
    }

    @Override
    public Optional<FileStats> fileStats(TableName name) {
        // The name is taken as a pattern, so other tables may be listed too.
        Map<String, String> facts = new HashMap<>();
        boolean wanted = false;
        for (String line : session.query("SHOW TABLE EXTENDED IN " + HIVE.quoteIdentifier(name.database()) + " LIKE "
                        + HIVE.quoteLiteral(name.table()))
                .firstColumn()) {
            String[] fact = line.strip().split(":", 2);
            if (fact.length == 2 && fact[0].equals("tableName")) {
                wanted = fact[1].equalsIgnoreCase(name.table());
            } else if (fact.length == 2 && wanted) {
                facts.put(fact[0], fact[1]);
            }
        }
        long[] figures = Stream.of("totalNumberFiles", "totalFileSize", "lastUpdateTime")
                .map(key -> facts.getOrDefault(key, ""))
                .filter(figure -> figure.matches("\\d{1,18}"))
                .mapToLong(Long::parseLong)
                .toArray();
        return figures.length == 3 ? Optional.of(new FileStats(figures[0], figures[1], figures[2])) : Optional.empty();
    }

    @Override
    public String annotations(TableName name) {
        TableDescription table = describe(HIVE.quoteIdentifier(name));
        return table.properties().getOrDefault("comment", "") + "\n" + String.join("\n", table.columnComments());
    }

    @Override
    public Optional<String> staleness(TableName name) {
        return staleness(name, new HashSet<>());
    }

    @Override
    public Optional<String> staleness(Table table) {
        return staleness(() -> Optional.of(table), new HashSet<>(Set.of(table.name())));
    }

    private Optional<String> staleness(TableName name, Set<TableName> seen) {
        return staleness(() -> seen.add(name) ? find(name) : Optional.empty(), seen);
    }

    private Optional<String> staleness(Supplier<Optional<Table>> described, Set<TableName> seen) {
        try {
            Optional<Table> table = described.get();
            if (table.isEmpty() || table.get().kind() != Table.Kind.VIEW) {
                return table.flatMap(found -> Staleness.warning(this, found));
            }
            TableName view = table.get().name();
            return TableReferences.in(definition(view), HIVE, view::database).stream()
                    .flatMap(behind -> staleness(behind, seen).stream())
                    .findFirst();
        } catch (StatementRefusedException e) {
            // The query itself will say so, if it matters.
            return Optional.empty();
        }
    }

    TableDescription describe(String what) {
        return TableDescription.parse(session.query("DESCRIBE FORMATTED " + what));
    }

    @Override
    public String databaseLocation(String database) {
        Result description = session.query("DESCRIBE DATABASE " + HIVE.quoteIdentifier(database));
        return description.rows().get(0).text(description.indexOf("location"));
    }

    @Override
    public List<Partition> partitions(Table table) {
        if (table.partitionColumns().isEmpty()) {
            return List.of();
        }
        return session.query("SHOW PARTITIONS " + HIVE.quoteIdentifier(table.name())).firstColumn().stream()
                .map(path -> partition(table.partitionColumns(), path))
                .sorted()
                .toList();
    }

    private static Partition partition(List<Column> columns, String path) {
        String[] folders = path.split("/", -1);
        List<Partition.Value> values = new ArrayList<>();
        for (int i = 0; i < folders.length; i++) {
            String text = ESCAPED.matcher(folders[i].substring(folders[i].indexOf('=') + 1))
                    .replaceAll(
                            code -> Matcher.quoteReplacement(Character.toString(Integer.parseInt(code.group(1), 16))));
            values.add(new Partition.Value(columns.get(i), text.equals(Partition.DEFAULT_NAME) ? null : text));
        }
        return new Partition(values);
    }

    @Override
    public String location(TableName table, Partition partition) {
        return describe(HIVE.quoteIdentifier(table) + " PARTITION (" + partition.specification() + ")")
                .location();
    }

    @Override
    public String currentDatabase() {
        return session.query("SELECT current_database()").firstColumn().get(0);
    }

    @Override
    public List<String> functions() {
        return session.query("SHOW FUNCTIONS").firstColumn();
    }

    @Override
    public String definition(TableName name) {
        return String.join(
                "\n",
                session.query("SHOW CREATE TABLE " + HIVE.quoteIdentifier(name)).firstColumn());
    }
}
