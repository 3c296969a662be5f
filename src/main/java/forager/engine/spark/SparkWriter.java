package forager.engine.spark;

import static forager.engine.Dialects.SPARK;

import forager.core.data.Column;
import forager.core.job.Failure;
import forager.core.sql.TableName;
import forager.engine.Catalog;
import forager.engine.NewRows;
import forager.engine.SentRows;
import forager.engine.Table;
import forager.engine.TableWriter;
import forager.engine.hs2.ServerLink;
import forager.engine.metastore.ExternalTables;
import forager.engine.metastore.MetastoreSession;
import forager.engine.metastore.MetastoreWriter;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * Forager's tables on Spark are managed and in Parquet, since an external one needs a LOCATION. Spark has no temporary tables, so
 * those are ordinary ones that are dropped afterwards.
 */
final class SparkWriter extends MetastoreWriter {
    private final boolean hasWallClock;

    SparkWriter(MetastoreSession session, ServerLink link) {
        super(session, new SparkCatalog(session), link.progress(), link.writeDatabase());
        this.hasWallClock = WallClock.existsIn(link.version());
    }

    @Override
    public String wallClockType() {
        return hasWallClock ? WallClock.TYPE : "string";
    }

    private static String declarations(List<Column> columns) {
        if (columns.stream().anyMatch(column -> !column.type().matches("[\\w<>,:()]+"))) {
            throw new Failure(
                    "Forager cannot make an empty table on Spark whose structs have fields with other names than plain ones.");
        }
        return SPARK.declarations(columns);
    }

    @Override
    protected Map<String, String> stored(Map<String, String> properties) {
        Map<String, String> showable = new HashMap<>(properties);
        showable.replaceAll((key, value) -> SparkCatalog.showable(value));
        return showable;
    }

    @Override
    protected void write(TableName table, NewRows rows, Map<String, String> properties) {
        String name = SPARK.quoteIdentifier(table);
        String keys = rows.keys() == 0 ? "" : "PARTITIONED BY (" + SPARK.names(rows.partitionColumns()) + ") ";
        String stored = " USING parquet " + keys + ExternalTables.clause(stored(properties));
        if (rows.queries().isEmpty()) {
            progress.shielded(
                    () -> session.execute("CREATE TABLE " + name + " " + declarations(rows.columns()) + stored));
            return;
        }
        // The types come from the query, because Spark describes a struct without quoting its fields' names.
        session.execute(
                "CREATE TABLE " + name + stored + " AS " + rows.queries().get(0));
        rows.queries().stream().skip(1).forEach(query -> session.execute("INSERT INTO " + name + " " + query));
    }

    @Override
    protected String creatingAsQuery(TableName table, Table like, Map<String, String> properties) {
        return "CREATE TABLE " + SPARK.quoteIdentifier(table) + " USING parquet "
                + ExternalTables.clause(stored(properties)) + " AS ";
    }

    /** Spark checks that itself. */
    @Override
    protected Map<String, String> claimDirectory(TableName table, Map<String, String> marks) {
        return Map.of();
    }

    /** Dropping a managed table would delete the files in storage with it. */
    @Override
    public boolean canPointAtFiles(Table table) {
        return table.kind() != Table.Kind.MANAGED;
    }

    @Override
    protected boolean hasOwnDirectory(Table table) {
        return table.kind() == Table.Kind.MANAGED
                && table.location()
                        .equals(catalog.databaseLocation(table.name().database()) + "/"
                                + table.name().table());
    }

    /** Spark moves a managed table's files with its name, and deletes them with it, wherever they are. */
    @Override
    public void requireRights(TableName name) {
        super.requireRights(name);
        catalog.find(name)
                .filter(table -> table.ownership().isPresent() && table.kind() == Table.Kind.MANAGED)
                .ifPresent(table -> {
                    if (!hasOwnDirectory(table) || !partitionsLieInside(table)) {
                        throw new Failure(
                                name
                                        + " has been pointed at other files, which Spark would delete with it. Choose another table.");
                    }
                });
    }

    @Override
    protected void dropWithFiles(TableName table) {
        session.execute("DROP TABLE " + SPARK.quoteIdentifier(table));
    }

    @Override
    protected void keepFiles(TableName table) {
        if (catalog.get(table).kind() == Table.Kind.MANAGED) {
            throw new Failure("Spark would delete the files of " + table + ", which is a managed table.");
        }
    }

    @Override
    protected boolean isEmptyDirectory(String database, String location) {
        String view = "forager_" + TableWriter.newId();
        session.execute("CREATE TEMPORARY VIEW " + view + " USING binaryFile OPTIONS (recursiveFileLookup 'true', path "
                + SPARK.quoteLiteral(location) + ")");
        return session.query("SELECT length FROM " + view + " LIMIT 1").rows().isEmpty();
    }

    @Override
    protected String creatingTemporary(TableName table, String definition) {
        return "CREATE TABLE " + SPARK.quoteIdentifier(table) + " " + definition;
    }

    @Override
    protected Table holdRows(TableName name, String query) {
        session.execute(creatingTemporary(name, "USING parquet AS ") + query);
        return temporary(name);
    }

    /** Also removes the temporary tables of jobs that were killed. */
    @Override
    public void recover(TableName name) {
        super.recover(name);
        String abandonedBefore = "forager_" + TableWriter.idAt(Instant.now().minus(Duration.ofDays(7)));
        if (catalog.databases().contains(name.database())) {
            catalog.tables(name.database()).stream()
                    .map(Catalog.Entry::name)
                    .filter(table -> table.table().matches("forager_" + ID_PATTERN)
                            && table.table().compareTo(abandonedBefore) < 0)
                    .forEach(table -> progress.cleanUp("the working table " + table, () -> dropWithFiles(table)));
        }
    }

    @Override
    protected <T> T withDecoding(SentRows rows, TableName pieces, Function<String, T> action) {
        return action.apply(rows.decoding(
                SentRows.lines(pieces),
                i -> "from_json(%s, %s, map('mode', 'FAILFAST'))"
                        .formatted(
                                SentRows.json(i),
                                SPARK.quoteLiteral(rows.columns().get(i).type()))));
    }
}
