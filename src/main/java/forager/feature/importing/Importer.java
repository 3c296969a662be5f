package forager.feature.importing;

import static forager.core.sql.SqlDialect.LOCAL;
import static java.util.stream.Collectors.joining;

import forager.core.data.Column;
import forager.core.data.Result;
import forager.core.data.Row;
import forager.core.data.RowSink;
import forager.core.home.Digests;
import forager.core.home.Home;
import forager.core.home.NamedLock;
import forager.core.job.Consent;
import forager.core.job.Failure;
import forager.core.job.Progress;
import forager.core.job.Quantities;
import forager.core.sql.SqlDialect;
import forager.core.sql.TableName;
import forager.engine.Origin;
import forager.engine.Partitioning;
import forager.engine.Provenance;
import forager.engine.Replacement;
import forager.engine.Session;
import forager.engine.TableLoad;
import forager.engine.TableOwnership;
import forager.engine.TableWriter;
import forager.engine.Warehouse;
import forager.engine.WritePermit;
import forager.engine.duckdb.DuckDbSession;
import forager.files.Ambiguity;
import forager.files.FileSet;
import forager.files.RawColumn;
import forager.files.RawRows;
import forager.files.ReadOptions;
import forager.files.TypeConverter;
import forager.store.Storage;
import forager.tables.StagingArea;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Imports files into a table of one warehouse. Every file is read and checked before the table changes. */
public final class Importer {
    private static final int SHOWN_ROWS = 200;

    private final Home home;
    private final Warehouse warehouse;
    private final Supplier<Storage> storage;

    /** @param storage asked for only when the warehouse is a cluster */
    public Importer(Home home, Warehouse warehouse, Supplier<Storage> storage) {
        this.home = home;
        this.warehouse = warehouse;
        this.storage = storage;
    }

    /** It touches no warehouse. */
    public ImportPreview preview(ImportRequest request, Progress progress) throws IOException {
        FileSet files = FileSet.find(request.paths());
        try (RawRows staging = new RawRows(home, files, request.options(), true, progress)) {
            List<Column> inferred = new ArrayList<>();
            Result rows = new Result(List.of(), List.of(), false);
            Optional<Failure> problem = Optional.empty();
            try {
                staging.read(Optional.empty());
                TypeConverter typing = new TypeConverter(staging);
                staging.columns.forEach(column -> inferred.add(new Column(
                        column.name(),
                        typing.inferred(column).on(SqlDialect.HIVE).replace("`", ""))));
                rows = staging.engine.query(
                        staging.columns.stream()
                                .map(column -> column.text() + " AS " + LOCAL.quoteIdentifier(column.name()))
                                .collect(joining(", ", "SELECT ", " FROM " + staging.rows())),
                        SHOWN_ROWS);
                long broken = staging.badRows.check("", staging.count("true") > 0);
                if (broken > 0) {
                    staging.notes.add(Quantities.count(broken, "bad row") + " would be set aside.");
                }
                ImportPlan plan = ImportPlan.of(staging, typing, request);
                plan.partitions(staging.engine, "(" + plan.query() + ")");
                rows = staging.engine.query(plan.query(), SHOWN_ROWS);
            } catch (Failure e) {
                problem = Optional.of(staging.explain(e));
            }
            return new ImportPreview(
                    Quantities.count(files.files().size(), "file") + ", " + Quantities.bytes(files.bytes()),
                    files.type(),
                    staging.outline,
                    inferred,
                    rows,
                    List.copyOf(staging.notes),
                    problem.map(Failure::getMessage).orElse(""),
                    Ambiguity.choicesIn(problem.orElse(null)),
                    staging.couldBeText);
        }
    }

    /**
     * Reads files as an import would, and gives the rows to something other than a table. Returns the notes.
     *
     * @param texts columns that are to be text, if the files have them
     */
    public static List<String> send(
            Home home, List<Path> paths, ReadOptions options, Set<String> texts, RowSink sink, Progress progress)
            throws IOException {
        return read(home, FileSet.find(paths), options, progress, (staging, typing) -> {
            Map<String, ImportRequest.Choice> choices = staging.columns.stream()
                    .map(RawColumn::name)
                    .filter(texts::contains)
                    .collect(Collectors.toMap(Function.identity(), name -> new ImportRequest.Choice("", "string")));
            ImportPlan plan =
                    ImportPlan.of(staging, typing, new ImportRequest(paths, options, choices, Optional.empty()));
            progress.step("Going through the rows");
            staging.engine.run(plan.query(), sink);
            return List.copyOf(staging.notes);
        });
    }

    private interface Use<T> {
        T of(RawRows staging, TypeConverter typing) throws IOException;
    }

    private static <T> T read(Home home, FileSet files, ReadOptions options, Progress progress, Use<T> use)
            throws IOException {
        try (RawRows staging = new RawRows(home, files, options, false, progress)) {
            try {
                progress.step("Reading " + Quantities.count(files.files().size(), "file"));
                staging.read(Optional.empty());
                long broken = staging.badRows.check("", staging.count("true") > 0);
                if (broken > 0) {
                    Path file = home.area("set-aside").resolve(TableWriter.newLoadId() + ".csv");
                    staging.badRows.saveTo(file);
                    staging.notes.add("Set aside " + Quantities.count(broken, "bad row") + " in " + file);
                }
                progress.step("Finding the columns' types");
                return use.of(staging, new TypeConverter(staging));
            } catch (Failure e) {
                throw staging.explain(e);
            }
        }
    }

    public ImportReport run(ImportRequest request, TableName table, Consent consent, Progress progress)
            throws IOException {

        warehouse.requireWritable();
        FileSet files = FileSet.find(request.paths());
        Optional<StagingArea> delivery = warehouse.dialect() == SqlDialect.HIVE
                ? Optional.of(new StagingArea(storage.get(), warehouse, progress))
                : Optional.empty();
        NamedLock running = NamedLock.await(
                home,
                Digests.of(warehouse.name() + "\n" + table).substring(0, 24),
                "another import into " + table,
                progress);
        try (running) {
            progress.step("Comparing with " + table);
            String version = files.version();
            Provenance source = Provenance.of(
                    Origin.UNKNOWN
                            .with("files", files.digest(progress))
                            .with("settings", request.settings().digest()),
                    "");
            WritePermit permit;
            Provenance.Comparison comparison;
            try (Session session = warehouse.open(progress)) {
                session.writer().recover(table);
                permit = WritePermit.of(session.catalog(), table, TableOwnership.Role.IMPORTED);
                comparison = permit.standing(session, source, consent);
            }
            if (comparison == Provenance.Comparison.SAME) {
                return new ImportReport(
                        table,
                        files.files().size(),
                        permit.recorded().rows().orElse(0),
                        permit.existing().orElseThrow().allColumns(),
                        List.of(),
                        false);
            }
            String otherRows = table + " already holds other rows, and an import replaces the whole table.";
            return permit.write(comparison, otherRows, consent, allowed -> {
                delivery.ifPresent(cluster -> cluster.probe(table.database()));
                return read(home, files, request.options(), progress, (staging, typing) -> {
                    ImportPlan plan = ImportPlan.of(staging, typing, request);
                    if (!files.version().equals(version)) {
                        throw new Failure(
                                "A file changed while it was being read. Nothing was imported. Try again when it is complete.");
                    }
                    long rows = write(staging, plan, delivery, allowed, source);
                    // With no consent, a table is replaced only by the very rows that it holds.
                    boolean changed = allowed.agreed() || allowed.existing().isEmpty();
                    return new ImportReport(
                            table, files.files().size(), rows, plan.columns(), List.copyOf(staging.notes), changed);
                });
            });
        }
    }

    private long write(
            RawRows staging, ImportPlan plan, Optional<StagingArea> delivery, WritePermit permit, Provenance source)
            throws IOException {
        DuckDbSession engine = staging.engine;
        Progress progress = staging.progress;
        progress.step("Converting the values");
        Path typed = staging.scratch.file("typed.parquet");
        // Large row groups of many columns would not fit into memory.
        engine.writeParquet(plan.query(), typed, plan.columns().size() > 100);
        String rows = DuckDbSession.parquet(typed);
        Optional<Partitioning> partitions = plan.partitions(engine, rows);
        Row counted = engine.row("SELECT " + TableLoad.counting(plan.columns(), SqlDialect.LOCAL) + " FROM " + rows);
        List<Long> counts = counted.counts();
        TableOwnership ownership =
                TableOwnership.ofWholeTable(permit.role(), source, List.of(), TableOwnership.Data.REAL);
        if (delivery.isEmpty()) {
            progress.step("Writing " + permit.name());
            try (Session session = warehouse.open(progress)) {
                session.writer()
                        .replaceTable(Replacement.counted(
                                permit,
                                plan.columns(),
                                plan.partitioned(),
                                Replacement.Format.ORC,
                                List.of("FROM " + rows),
                                counts,
                                ownership));
            }
            return counts.get(0);
        }
        HiveImport onHive = new HiveImport(plan, partitions);
        onHive.notes(counts).forEach(staging.notes::add);
        Path sent = staging.scratch.file("sent.parquet");
        engine.writeParquet(onHive.parquetQuery(rows), sent);
        // Named for the source, so that an import that was killed goes on with its upload, and then removes it.
        delivery.get()
                .lend(sent, permit.name(), "import-" + source.origin().digest().substring(0, 16), address -> {
                    progress.step("Writing " + permit.name());
                    try (Session session = warehouse.open(progress)) {
                        onHive.write(session, address, permit, counts, ownership, progress);
                    }
                });
        return counts.get(0);
    }
}
