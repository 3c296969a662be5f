package forager.feature.explore;

import static forager.engine.Dialects.DUCKDB;

import forager.core.data.RowSink;
import forager.core.home.Home;
import forager.core.home.PendingFile;
import forager.core.job.Progress;
import forager.core.sql.SqlDialect;
import forager.engine.Capability;
import forager.engine.MissingTableException;
import forager.engine.Session;
import forager.engine.Warehouse;
import forager.engine.duckdb.DuckDbSql;
import forager.engine.duckdb.ScratchDb;
import forager.present.export.Export;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CancellationException;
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

    /** Scans what one of the questions needs and is not here yet, for all of them at once. */
    public void gather(ExplorationRequest request, List<ExplorationRequest> all, Session session, Progress progress)
            throws IOException {
        for (SummaryQuery query : scansFor(request, all)) {
            if (!Files.exists(file(query))) {
                progress.step("Counting " + query.summary().name());
                try {
                    count(query, session, progress);
                } catch (MissingTableException e) {
                    throw e.inPack(
                            request.exploration().pack(), request.arguments().database());
                }
            }
        }
    }

    private void count(SummaryQuery query, Session session, Progress progress) throws IOException {
        if (warehouse.can(Capability.LOCAL_FILES)) {
            try (PendingFile pending = new PendingFile(file(query))) {
                session.execute(DuckDbSql.copy(query.sql(), pending.path(), "FORMAT parquet"));
                pending.publish();
            }
        } else {
            new Export(home).toFile(sink -> session.run(query.sql(), sink), file(query), progress);
        }
    }

    private List<SummaryQuery> scansFor(ExplorationRequest request, List<ExplorationRequest> all) {
        List<SummaryQuery> scans = SummaryQuery.of(all, dialect, wide);
        return request.exploration().summaries().stream()
                .map(use -> scans.stream()
                        .filter(query -> query.sql().contains(use.summary().rows(dialect, request.arguments())))
                        .findFirst()
                        .orElseThrow())
                .toList();
    }

    public synchronized void answer(ExplorationRequest request, List<ExplorationRequest> all, RowSink sink)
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
        db.run(request.exploration().sqlOver(tables, request.arguments()), sink);
    }

    @Override
    public synchronized void close() {
        closed = true;
        if (db != null) {
            db.close();
        }
    }
}
