package forager.feature.importing;

import static forager.engine.Dialects.DUCKDB;
import static java.util.stream.Collectors.joining;

import forager.core.data.Column;
import forager.core.data.Result;
import forager.core.data.RowSink;
import forager.core.home.Digests;
import forager.core.home.Home;
import forager.core.home.NamedLock;
import forager.core.job.Consent;
import forager.core.job.Failure;
import forager.core.job.Progress;
import forager.core.job.Quantities;
import forager.core.sql.TableName;
import forager.engine.Capability;
import forager.engine.NewRows;
import forager.engine.Origin;
import forager.engine.Partitioning;
import forager.engine.Provenance;
import forager.engine.SentRows;
import forager.engine.Session;
import forager.engine.TableOwnership;
import forager.engine.TableOwnership.Role;
import forager.engine.TableWriter;
import forager.engine.Warehouse;
import forager.engine.duckdb.DuckDbSql;
import forager.engine.duckdb.ScratchDb;
import forager.files.FileSet;
import forager.files.RawColumn;
import forager.files.RawRows;
import forager.files.ReadOptions;
import forager.files.TypeConverter;
import forager.store.BlobPath;
import forager.store.Storage;
import forager.tables.StagingArea;
import forager.tables.TablePublisher;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/**
 * Imports files into a table of one warehouse. Every file is read and checked before the table changes.
 *
 * @param storage asked for only when the warehouse is a cluster
 */
public record Importer(Home home, Warehouse warehouse, Supplier<Storage> storage) {
    private static final int SHOWN_ROWS = 200;

    /** It touches no warehouse. */
    public ImportPreview preview(ImportRequest request, Progress progress) throws IOException {
        FileSet files = FileSet.find(request.paths());
        try (RawRows rawRows = new RawRows(home, files, request.options(), true, progress)) {
            List<Column> inferred = new ArrayList<>();
            Result rows = new Result(List.of(), List.of(), false);
            Optional<Failure> problem = Optional.empty();
            try {
                rawRows.read(Optional.empty());
                TypeConverter converter = new TypeConverter(rawRows);
                rawRows.columns.forEach(column -> inferred.add(new Column(
                        column.name(), converter.inferred(column).canonical().replace("`", ""))));
                rows = rawRows.db.query(
                        rawRows.columns.stream()
                                .map(column -> column.text() + " AS " + DUCKDB.quoteIdentifier(column.name()))
                                .collect(joining(", ", "SELECT ", " FROM " + rawRows.rows())),
                        SHOWN_ROWS);
                long broken = rawRows.badRows.check(rawRows.count("true") > 0);
                if (broken > 0) {
                    rawRows.notes.add(Quantities.count(broken, "bad row") + " would be set aside.");
                }
                ImportPlan plan = ImportPlan.of(rawRows, converter, request);
                plan.partitions(rawRows.db, "(" + plan.query() + ")");
                rows = rawRows.db.query(plan.query(), SHOWN_ROWS);
            } catch (Failure e) {
                problem = Optional.of(rawRows.explain(e));
            }
            String size = Quantities.count(files.files().size(), "file") + ", " + Quantities.bytes(files.bytes());
            List<String> notes = List.copyOf(rawRows.notes);
            return new ImportPreview(
                    size, files.type(), rawRows.outline, inferred, rows, notes, problem, rawRows.couldBeText);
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
        return read(home, FileSet.find(paths), options, progress, (rawRows, converter) -> {
            Map<String, ImportRequest.Choice> choices = rawRows.columns.stream()
                    .map(RawColumn::name)
                    .filter(texts::contains)
                    .collect(Collectors.toMap(Function.identity(), name -> new ImportRequest.Choice("", "string")));
            ImportPlan plan =
                    ImportPlan.of(rawRows, converter, new ImportRequest(paths, options, choices, Optional.empty()));
            progress.step("Going through the rows", 0.9);
            rawRows.db.run(plan.query(), sink);
            return List.copyOf(rawRows.notes);
        });
    }

    private interface Use<T> {
        T of(RawRows rawRows, TypeConverter converter) throws IOException;
    }

    private static <T> T read(Home home, FileSet files, ReadOptions options, Progress progress, Use<T> use)
            throws IOException {
        try (RawRows rawRows = new RawRows(home, files, options, false, progress)) {
            try {
                progress.step("Reading " + Quantities.count(files.files().size(), "file"), 0.3);
                rawRows.read(Optional.empty());
                long broken = rawRows.badRows.check(rawRows.count("true") > 0);
                if (broken > 0) {
                    Path file = home.area("set-aside").resolve(TableWriter.newId() + ".csv");
                    rawRows.badRows.saveTo(file);
                    rawRows.notes.add("Set aside " + Quantities.count(broken, "bad row") + " in " + file);
                }
                progress.step("Finding the columns' types", 0.3);
                return use.of(rawRows, new TypeConverter(rawRows));
            } catch (Failure e) {
                throw rawRows.explain(e);
            }
        }
    }

    public ImportReport run(ImportRequest request, TableName table, Consent consent, Progress progress)
            throws IOException {

        warehouse.requireWritable();
        FileSet files = FileSet.find(request.paths());
        boolean onCluster = !warehouse.can(Capability.LOCAL_FILES);
        Optional<StagingArea> chosen = onCluster ? StagingArea.ifAny(storage, progress) : Optional.empty();
        if (onCluster && chosen.isEmpty()) {
            SentRows.requireSmall("The import", 0, files.bytes());
        }
        NamedLock running = NamedLock.await(
                home,
                Digests.of(warehouse.name() + "\n" + table).substring(0, 24),
                "another import into " + table,
                progress);
        try (running) {
            progress.step("Comparing with " + table, 0.05);
            String version = files.version();
            Provenance source = Provenance.of(
                    Origin.UNKNOWN
                            .with("files", files.digest(progress))
                            .with("settings", request.settings().digest()),
                    "");
            TableOwnership ownership =
                    TableOwnership.ofWholeTable(Role.IMPORTED, source, List.of(), TableOwnership.Data.REAL);
            TablePublisher publisher =
                    TablePublisher.prepare(warehouse, table, List.of(), catalog -> ownership, consent, progress);
            int fileCount = files.files().size();
            if (publisher.isUpToDate()) {
                long rows = publisher.permit().recorded().rows().orElse(0);
                List<Column> columns =
                        publisher.permit().existing().orElseThrow().allColumns();
                return new ImportReport(table, fileCount, rows, columns, List.of(), false);
            }
            Optional<StagingArea> area = chosen.filter(cluster -> cluster.probeIfAllowed(warehouse, table.database()));
            if (chosen.isPresent() && area.isEmpty()) {
                SentRows.requireSmall("The import", 0, files.bytes());
            }
            return read(home, files, request.options(), progress, (rawRows, converter) -> {
                ImportPlan plan = ImportPlan.of(rawRows, converter, request);
                if (!files.version().equals(version)) {
                    throw new Failure(
                            "A file changed while it was being read. Nothing was imported. Try again when it is complete.");
                }
                long rows = write(rawRows, plan, area, publisher, source);
                // With no consent, a table is replaced only by the very rows that it holds.
                boolean changed = publisher.permit().agreed()
                        || publisher.permit().existing().isEmpty();
                return new ImportReport(table, fileCount, rows, plan.columns(), List.copyOf(rawRows.notes), changed);
            });
        }
    }

    private long write(
            RawRows raw, ImportPlan plan, Optional<StagingArea> area, TablePublisher publisher, Provenance source)
            throws IOException {
        ScratchDb db = raw.db;
        Progress progress = raw.progress;
        progress.step("Converting the values", 0.3);
        Path typed = db.folder().file("typed.parquet");
        // Large row groups of many columns would not fit into memory.
        if (plan.columns().size() > 100) {
            db.writeParquet(plan.query(), typed);
        } else {
            db.writeParquetForLocal(plan.query(), typed);
        }
        String rows = DuckDbSql.parquet(typed);
        Optional<Partitioning> partitions = plan.partitions(db, rows);
        List<Long> counts = db.counts(plan.columns(), rows);
        if (warehouse.can(Capability.LOCAL_FILES)) {
            return publisher.publish(() -> {
                try (Session session = warehouse.open(progress)) {
                    publisher.write(
                            session,
                            NewRows.counted(plan.columns(), plan.keys(), List.of("FROM " + rows), counts),
                            progress);
                    return counts.get(0);
                }
            });
        }
        if (area.isEmpty()) {
            SentRows.requireSmall("The import", counts.get(0), 0);
        }
        HiveImport onHive;
        try (Session session = warehouse.open(progress)) {
            onHive = new HiveImport(plan, partitions, session.writer().wallClockType());
        }
        onHive.notes(counts, warehouse.dialect()).forEach(raw.notes::add);
        Path sent = db.folder().file("part-0.parquet");
        onHive.writeParquet(db, rows, sent);
        TableName table = publisher.permit().name();
        BiFunction<Session, TableName, Long> fill = (session, staged) -> {
            publisher.write(session, onHive.rowsFrom(staged, counts, session.dialect()), progress);
            return counts.get(0);
        };
        if (area.isEmpty()) {
            progress.step("Sending the rows over the connection", 0.5);
            SentRows overConnection = new SentRows(db, DuckDbSql.parquet(sent), onHive.stagedColumns());
            return publisher.publish(() -> {
                try (Session session = warehouse.open(progress)) {
                    return session.writer()
                            .withSentRows(
                                    table.database(), overConnection, staged -> fill.apply(session, staged.name()));
                }
            });
        }
        // Named for the source, so that an import that was killed resumes its upload, and then removes it.
        BlobPath folder = area.get()
                .folder(table)
                .resolve("import-" + source.origin().digest().substring(0, 16));
        Function<String, Long> write = address -> publisher.publish(() -> {
            try (Session session = warehouse.open(progress)) {
                return session.writer()
                        .withTableOver(
                                table.database(),
                                address,
                                onHive.stagedColumns(),
                                staged -> fill.apply(session, staged));
            }
        });
        return area.get().withUploaded(sent, folder, write);
    }
}
