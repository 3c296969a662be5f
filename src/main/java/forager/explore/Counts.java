package forager.explore;

import forager.export.Export;
import forager.job.Progress;
import forager.script.Dialect;
import forager.warehouse.MissingTable;
import forager.warehouse.RowSink;
import forager.warehouse.Session;
import forager.warehouse.local.LocalSession;
import forager.workspace.Home;
import forager.workspace.PendingFile;
import forager.workspace.Scratch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/** Summaries that have been counted, each a Parquet file in one folder. They answer questions with no warehouse. */
public final class Counts implements AutoCloseable {
    private final Home home;
    private final Path folder;
    private final Dialect dialect;
    private final boolean wide;
    private final Set<String> loaded = new HashSet<>();
    private @Nullable Scratch scratch;
    private @Nullable LocalSession engine;
    private boolean closed;

    /**
     * @param dialect the warehouse's
     * @param wide whether they cover every partition, and not only those that are asked about
     */
    public Counts(Home home, Path folder, Dialect dialect, boolean wide) {
        this.home = home;
        this.folder = folder;
        this.dialect = dialect;
        this.wide = wide;
    }

    private Path file(Scan scan) {
        return folder.resolve(scan.id() + ".parquet");
    }

    /** Whether all of these can be answered from what is here. */
    public boolean cover(List<Question> questions) {
        return questions.stream().allMatch(question -> question.exploration().isSummarised())
                && Scan.of(questions, dialect, wide).stream().allMatch(scan -> Files.exists(file(scan)));
    }

    /** Scans what one of the questions needs and is not here yet, for all of them at once. */
    public void gather(Question question, List<Question> all, Session session, Progress progress) throws IOException {
        for (Scan scan : scansFor(question, all)) {
            if (!Files.exists(file(scan))) {
                progress.step("Counting " + scan.summary().name());
                try {
                    count(scan, session, progress);
                } catch (MissingTable e) {
                    throw e.inPack(
                            question.exploration().pack(), question.arguments().database());
                }
            }
        }
    }

    private void count(Scan scan, Session session, Progress progress) throws IOException {
        if (session instanceof LocalSession local) {
            try (PendingFile pending = new PendingFile(file(scan))) {
                local.writeParquet(scan.sql(), pending.path());
                pending.publish();
            }
        } else {
            new Export(home).toFile(sink -> session.run(scan.sql(), sink), file(scan), progress);
        }
    }

    private List<Scan> scansFor(Question question, List<Question> all) {
        List<Scan> scans = Scan.of(all, dialect, wide);
        return question.exploration().summaries().stream()
                .map(use -> scans.stream()
                        .filter(scan -> scan.sql().contains(use.summary().rows(dialect, question.arguments())))
                        .findFirst()
                        .orElseThrow())
                .toList();
    }

    public synchronized void answer(Question question, List<Question> all, RowSink sink) throws IOException {
        if (closed) {
            throw new CancellationException();
        }
        if (engine == null) {
            scratch = home.scratch();
            engine = LocalSession.scratch(scratch, new Progress());
        }
        Map<String, String> tables = new HashMap<>();
        for (Scan scan : scansFor(question, all)) {
            String table = Dialect.LOCAL.name(scan.id());
            if (!loaded.contains(table)) {
                engine.execute("CREATE TABLE " + table + " AS FROM " + LocalSession.parquet(file(scan)));
                loaded.add(table);
            }
            tables.put(scan.summary().name(), table);
        }
        engine.run(question.exploration().sqlOver(tables, question.arguments()), sink);
    }

    @Override
    public synchronized void close() {
        closed = true;
        Optional.ofNullable(engine).ifPresent(LocalSession::close);
        Optional.ofNullable(scratch).ifPresent(Scratch::close);
    }
}
