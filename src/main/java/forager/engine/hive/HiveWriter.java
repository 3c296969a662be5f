package forager.engine.hive;

import static forager.engine.Dialects.HIVE;
import static java.util.stream.Collectors.joining;

import forager.core.data.Column;
import forager.core.data.Result;
import forager.core.job.Failure;
import forager.core.job.Progress;
import forager.core.sql.TableName;
import forager.engine.NewRows;
import forager.engine.Partition;
import forager.engine.SentRows;
import forager.engine.StatementRefusedException;
import forager.engine.Table;
import forager.engine.TableOwnership;
import forager.engine.TableWriter;
import forager.engine.metastore.ExternalTables;
import forager.engine.metastore.MetastoreSession;
import forager.engine.metastore.MetastoreWriter;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Forager's tables on Hive are external, so that other tools can read their files. Each lies in the directory that Hive gave it
 * under its working name, because naming a LOCATION takes rights that an analyst often lacks.
 */
final class HiveWriter extends MetastoreWriter {
    /** Hive 4 otherwise writes old dates in the Julian calendar, and moves the ten days that it lacks in October 1582. */
    private static final String GREGORIAN = "orc.proleptic.gregorian";

    /** The directory that Forager made for a table: its name if that has an id in it, and otherwise its whole address. */
    private static final String DIRECTORY = "forager.directory";

    HiveWriter(MetastoreSession session, Progress progress, Optional<String> writeDatabase) {
        super(session, new HiveCatalog(session), progress, writeDatabase);
    }

    @Override
    protected void write(TableName table, NewRows rows, Map<String, String> properties) {
        write(table, rows, rows.format().name(), properties);
        Table written = catalog.get(table);
        if (rows.format() == NewRows.Format.ORC && orcMayHaveMovedTimes(written)) {
            progress.warn(
                    "The table is stored as RCFile, because it has times within a second of 1970-01-01 00:00:00, which ORC can change.");
            dropWithFiles(table);
            write(table, rows, "RCFILE", properties);
        }
    }

    private void write(TableName table, NewRows rows, String format, Map<String, String> properties) {
        String name = HIVE.quoteIdentifier(table);
        String stored = storedAs(table, format, properties);
        Function<List<Column>, String> create =
                keys -> "CREATE EXTERNAL TABLE " + name + " " + HIVE.declarations(rows.dataColumns())
                        + (keys.isEmpty() ? "" : " PARTITIONED BY " + HIVE.declarations(keys)) + stored;
        progress.shielded(() -> session.execute(create.apply(rows.partitionColumns())));
        if (rows.keys() == 0) {
            rows.queries().forEach(query -> session.execute("INSERT OVERWRITE TABLE " + name + " " + query));
        } else {
            fillPartitions(table, create, rows.partitionColumns(), rows.queries());
        }
    }

    private String storedAs(TableName table, String format, Map<String, String> properties) {
        Map<String, String> all = new HashMap<>(properties);
        all.putIfAbsent(DIRECTORY, table.table());
        all.put(ExternalTables.PURGE, "false");
        if (format.equals("PARQUET")) {
            session.setIfAllowed("hive.parquet.date.proleptic.gregorian=true");
        } else {
            all.put(GREGORIAN, "true");
        }
        return " STORED AS " + format + " " + ExternalTables.clause(all);
    }

    @Override
    protected String creatingAsQuery(TableName table, Table like, Map<String, String> properties) {
        String format = Map.of("ORC", "ORC", "Parquet", "PARQUET").getOrDefault(like.format(), "RCFILE");
        if (!isBeforeHive4()) {
            return "CREATE EXTERNAL TABLE " + HIVE.quoteIdentifier(table) + storedAs(table, format, properties)
                    + " AS ";
        }
        // Hive 3 refuses the keyword in such a statement, and takes the property.
        Map<String, String> external = new HashMap<>(properties);
        external.put("EXTERNAL", "TRUE");
        return "CREATE TABLE " + HIVE.quoteIdentifier(table) + storedAs(table, format, external) + " AS ";
    }

    /** A dropped external table may have left its files there, and Hive would write over them. */
    @Override
    protected Map<String, String> claimDirectory(TableName table, Map<String, String> marks) {
        Map<String, String> properties = new HashMap<>(marks);
        properties.put(ExternalTables.PURGE, "false");
        session.execute("CREATE EXTERNAL TABLE " + HIVE.quoteIdentifier(table) + " (unused INT) STORED AS PARQUET "
                + ExternalTables.clause(properties));
        String location = catalog.get(table).location();
        if (!dropAfterCheckingEmpty(table)) {
            throw new Failure("There are files in " + location + ", which is where " + table
                    + " would go. Choose another table.");
        }
        return Map.of(DIRECTORY, location);
    }

    private boolean dropAfterCheckingEmpty(TableName table) {
        try {
            return catalog.fileStats(table).filter(stats -> stats.files() == 0).isPresent();
        } finally {
            dropKeepingFiles(table);
        }
    }

    @Override
    protected boolean hasOwnDirectory(Table table) {
        String directory = catalog.describe(table.name()).properties().get(DIRECTORY);
        return directory != null
                && (table.location().equals(directory)
                        || (directory.matches("forager_\\w*" + ID_PATTERN)
                                && table.location().endsWith("/" + directory)));
    }

    /** Never deletes a directory that someone else has pointed the table or a partition at. */
    @Override
    protected void dropWithFiles(TableName name) {
        Table table = catalog.get(name);
        String directory = table.location().replaceFirst(".*/", "");
        boolean own = hasOwnDirectory(table);
        if (own && directory.equals(name.table())) {
            if (partitionsLieInside(table)) {
                purge(name);
            } else {
                dropKeepingFiles(name);
            }
            return;
        }
        // Before 0.2.0 Forager named the directory itself, after the table and with a hyphen.
        String madeFor = catalog.describe(name)
                .properties()
                .getOrDefault(TableOwnership.TABLE, "")
                .replaceFirst(".*\\.", "");
        dropKeepingFiles(name);
        if (own) {
            // A new table of the directory's name lies in it, has no partitions, and so reaches that directory and no
            // other.
            TableName again = name.sibling(directory);
            session.execute("CREATE EXTERNAL TABLE " + HIVE.quoteIdentifier(again) + " (unused INT) STORED AS PARQUET");
            if (catalog.get(again).location().equals(table.location())) {
                purge(again);
            } else {
                dropKeepingFiles(again);
            }
        } else if (directory.matches(Pattern.quote(madeFor) + "-" + ID_PATTERN)) {
            removeDirectory(name.database(), table.location());
        }
    }

    @Override
    public void removeDirectory(String database, String location) {
        purge(tableOver(database, location));
    }

    /** Dropping a table is the only way in which a client can have Hive delete files. */
    private void purge(TableName name) {
        setProperties(name, Map.of(ExternalTables.PURGE, "true"));
        try {
            // Apache Hive 3 ignores that property.
            setProperties(name, Map.of("EXTERNAL", "FALSE"));
        } catch (StatementRefusedException refused) {
            progress.log("The server keeps the table external: " + refused.getMessage());
        }
        session.execute("DROP TABLE " + HIVE.quoteIdentifier(name));
    }

    /** A working table with no partitions, which therefore reaches that directory and no other. */
    private TableName tableOver(String database, String location) {
        TableName name = new TableName(database, "forager_directory_" + TableWriter.newId());
        session.execute("CREATE EXTERNAL TABLE " + HIVE.quoteIdentifier(name) + " (unused INT) STORED AS PARQUET"
                + ExternalTables.at(location, Map.of()));
        return name;
    }

    @Override
    protected void keepFiles(TableName table) {
        setProperties(table, Map.of("EXTERNAL", "TRUE", ExternalTables.PURGE, "false"));
    }

    @Override
    protected boolean isEmptyDirectory(String database, String location) {
        return dropAfterCheckingEmpty(tableOver(database, location));
    }

    @Override
    protected String creatingTemporary(TableName table, String definition) {
        return "CREATE TEMPORARY " + (definition.contains(" LOCATION ") ? "EXTERNAL " : "") + "TABLE "
                + HIVE.quoteIdentifier(table) + " " + definition;
    }

    @Override
    protected Table holdRows(TableName name, String query) {
        session.execute(
                creatingTemporary(name, "STORED AS ORC TBLPROPERTIES ('" + GREGORIAN + "' = 'true') AS ") + query);
        Table table = temporary(name);
        if (!orcMayHaveMovedTimes(table)) {
            return table;
        }
        session.execute("DROP TABLE " + HIVE.quoteIdentifier(name));
        session.execute(creatingTemporary(name, "STORED AS RCFILE AS ") + query);
        return temporary(name);
    }

    /** Hive has no function for JSON that runs in a job. So each row is written as a line of JSON, and read back through the SerDe. */
    @Override
    protected <T> T withDecoding(SentRows rows, TableName pieces, Function<String, T> action) {
        List<Integer> nested = rows.nested();
        if (nested.isEmpty()) {
            return action.apply(rows.decoding(SentRows.lines(pieces), i -> ""));
        }
        TableName table = pieces.sibling("forager_" + TableWriter.newId());
        String name = HIVE.quoteIdentifier(table);
        try {
            session.execute(creatingTemporary(table, "(line STRING) STORED AS TEXTFILE"));
            String members = nested.stream()
                    .map(i -> "', \"nested%d\": ', coalesce(%s, 'null'), ".formatted(i, SentRows.json(i)))
                    .collect(joining());
            session.execute("INSERT INTO " + name + " SELECT concat('{\"line\": \"', line, '\"', " + members
                    + "'}') FROM " + SentRows.withFields(SentRows.lines(pieces)));
            session.execute("ALTER TABLE " + name + " ADD COLUMNS "
                    + HIVE.declarations(nested.stream()
                            .map(i -> new Column(
                                    "nested" + i, rows.columns().get(i).type()))
                            .toList()));
            session.execute("ALTER TABLE " + name + " SET SERDE 'org.apache.hadoop.hive.serde2.JsonSerDe'");
            return action.apply(rows.decoding(name, i -> "nested" + i));
        } finally {
            dropTemporary(table);
        }
    }

    private boolean isBeforeHive4() {
        return session.query("SELECT version()").firstColumn().get(0).matches("[23]\\..*");
    }

    /**
     * ORC stores a time inside the last second of 1969 as one a second later. The condition spans both seconds, since ORC's
     * statistics have the right one.
     */
    private boolean orcMayHaveMovedTimes(Table table) {
        String near = table.columns().stream()
                .filter(column -> column.kind() == Column.Kind.TIMESTAMP)
                .map(column ->
                        "(%1$s > TIMESTAMP '1969-12-31 23:59:59' AND %1$s < TIMESTAMP '1970-01-01 00:00:01' AND %1$s <> TIMESTAMP '1970-01-01 00:00:00')"
                                .formatted(HIVE.quoteIdentifier(column.name())))
                .collect(joining(" OR "));
        Function<String, Result> first =
                rows -> session.query("SELECT 1 FROM (SELECT * FROM " + rows + ") written WHERE " + near + " LIMIT 1");
        return !near.isEmpty() && !table.scan().over(HIVE, first).rows().isEmpty();
    }

    private void fillPartitions(
            TableName table, Function<List<Column>, String> create, List<Column> partition, List<String> queries) {
        session.setIfAllowed("hive.exec.dynamic.partition.mode=nonstrict");
        session.setIfAllowed("hive.stats.column.autogather=false");
        String name = HIVE.quoteIdentifier(table);
        queries.forEach(query -> session.execute(
                "INSERT OVERWRITE TABLE " + name + " PARTITION (" + HIVE.names(partition) + ") " + query));
        if (!isBeforeHive4()) {
            recreateWithoutStatistics(table, create, partition);
        }
    }

    /**
     * Without direct SQL, Hive 4's metastore cannot rename a table whose partitions have column statistics. The same
     * table made anew over its files has none.
     */
    private void recreateWithoutStatistics(
            TableName table, Function<List<Column>, String> create, List<Column> partition) {
        String name = HIVE.quoteIdentifier(table);
        Map<Boolean, List<Partition>> written = catalog.partitions(catalog.get(table)).stream()
                .collect(Collectors.partitioningBy(
                        each -> each.values().stream().allMatch(value -> value.text() != null)));
        // NULL's partition cannot be added by name. A repair finds it, but only while the key is text, and it takes
        // no names that need escapes.
        boolean repair = !written.getOrDefault(false, List.of()).isEmpty();
        List<Column> asText =
                partition.stream().map(key -> new Column(key.name(), "string")).toList();
        progress.shielded(() -> {
            dropKeepingFiles(table);
            session.execute(create.apply(repair ? asText : partition));
        });
        List<Partition> named = written.getOrDefault(true, List.of());
        if (!named.isEmpty()) {
            session.execute(named.stream()
                    .map(each -> " PARTITION (" + each.specification() + ")")
                    .collect(joining("", "ALTER TABLE " + name + " ADD", "")));
        }
        if (repair) {
            session.execute("MSCK REPAIR TABLE " + name);
            partition.forEach(key ->
                    session.execute("ALTER TABLE " + name + " PARTITION COLUMN " + HIVE.declarations(List.of(key))));
        }
    }
}
