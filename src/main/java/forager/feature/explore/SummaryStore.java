package forager.feature.explore;

import static forager.engine.Dialects.DUCKDB;

import forager.core.data.RowSink;
import forager.core.home.Home;
import forager.core.job.Progress;
import forager.core.sql.SqlDialect;
import forager.engine.Capability;
import forager.engine.MissingTableException;
import forager.engine.Session;
import forager.engine.Warehouse;
import forager.engine.duckdb.DuckDbSql;
import forager.engine.duckdb.ScratchDb;
import forager.feature.cube.Cubes;
import forager.feature.cube.Part;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Summaries that have been counted, each a Parquet file in one folder. They answer questions with no warehouse. */
public final class SummaryStore implements AutoCloseable {
    private final Home home;
    private final Path folder;
    private final Warehouse warehouse;
    private final SqlDialect dialect;
    private final boolean wide;
    private final Set<String> loaded = new HashSet<>();

    private @Nullable ScratchDb db;
    private boolean closed;

    /** @param wide whether they cover every partition, and not only those that are asked about */
    public SummaryStore(Home home, Path folder, Warehouse warehouse, boolean wide) {
        this.home = home;
        this.folder = folder;
        this.warehouse = warehouse;
        this.dialect = warehouse.dialect();
        this.wide = wide;
    }

    private Path file(SummaryQuery query) {
        return folder.resolve(query.id() + ".parquet");
    }

    /** Whether all of these can be answered from what is here. */
    public boolean cover(List<ExplorationRequest> questions) {
        return questions.stream().allMatch(request -> request.exploration().isSummarised())
                && SummaryQuery.of(questions, dialect, wide).stream().allMatch(query -> Files.exists(file(query)));
    }

    /** Gets what one of the questions needs and is not here yet, for all of them at once. Unless it is to be fresh, only what has changed is scanned. */
    public void gather(
            ExplorationRequest request,
            List<ExplorationRequest> all,
            Cubes cubes,
            boolean fresh,
            Session session,
            Progress progress)
            throws IOException {
        for (SummaryQuery query : scansFor(request, all)) {
            if (!Files.exists(file(query))) {
                progress.step("Counting " + query.summary().name(), 1.0 / scansLeft(request, all));
                try {
                    List<Part> parts = SummaryParts.of(
                            query,
                            session,
                            warehouse.can(Capability.CLUSTER_FILES),
                            request.arguments().database());
                    cubes.gather(
                            query.id(),
                            parts,
                            (batch, runner) -> runner.apply(query.sql(batch)),
                            fresh,
                            session,
                            file(query),
                            progress);
                } catch (MissingTableException e) {
                    throw e.inPack(
                            request.exploration().pack(), request.arguments().database());
                }
            }
        }
    }

    private long scansLeft(ExplorationRequest request, List<ExplorationRequest> all) {
        return SummaryQuery.of(all, dialect, wide).stream()
                        .filter(query -> !Files.exists(file(query)))
                        .count()
                + all.stream()
                        .dropWhile(each -> !each.equals(request))
                        .filter(each -> !each.exploration().isSummarised())
                        .count();
    }

    /** The columns that every summary of a question is counted by, and that it can therefore be filtered by. */
    Set<String> columnsOf(ExplorationRequest request, List<ExplorationRequest> all) {
        List<SummaryQuery> scans = scansFor(request, all);
        return scans.stream()
                .flatMap(query -> query.columns().stream())
                .filter(column ->
                        scans.stream().allMatch(query -> query.columns().contains(column)))
                .collect(Collectors.toSet());
    }

    private List<SummaryQuery> scansFor(ExplorationRequest request, List<ExplorationRequest> all) {
        List<SummaryQuery> scans = SummaryQuery.of(all, dialect, wide);
        return request.exploration().summaries().stream()
                .map(use -> scans.stream()
                        .filter(query -> query.rows().equals(use.summary().rows(dialect, request.arguments())))
                        .findFirst()
                        .orElseThrow())
                .toList();
    }

    /** @param condition on the summaries' columns, in DuckDB's SQL; empty for none */
    public synchronized void answer(
            ExplorationRequest request, List<ExplorationRequest> all, String condition, RowSink sink)
            throws IOException {
        if (closed) {
            throw new CancellationException();
        }
        if (db == null) {
            db = ScratchDb.open(home, new Progress());
        }
        Map<String, String> tables = new HashMap<>();
        for (SummaryQuery query : scansFor(request, all)) {
            String table = DUCKDB.quoteIdentifier(query.id());
            if (!loaded.contains(table)) {
                db.execute("CREATE TABLE " + table + " AS FROM " + DuckDbSql.parquet(file(query)));
                loaded.add(table);
            }
            tables.put(query.summary().name(), table);
        }
        db.run(request.exploration().sqlOver(tables, request.arguments(), condition), sink);
    }

    @Override
    public synchronized void close() {
        closed = true;
        if (db != null) {
            db.close();
        }
    }
}
