package forager.feature.pipeline;

import forager.core.job.Failure;
import forager.core.job.Job;
import forager.core.job.JobLog;
import forager.core.job.Outcome;
import forager.core.job.Progress;
import forager.core.job.Quantities;
import forager.core.job.Threads;
import forager.core.sql.ScriptRun;
import forager.core.sql.SqlStatement;
import forager.core.sql.StatementKind;
import forager.engine.FailedAfterWritingException;
import forager.engine.Session;
import forager.engine.UserSession;
import forager.engine.Warehouse;
import forager.engine.WriteOutcomeUnknownException;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** One attempt at a slice. It is a job of its own, so that it has its own log and can time out. */
final class SliceAttempt {
    private static final int KEPT_LINES = 400;

    private static final DateTimeFormatter CLOCK =
            DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss ").withZone(ZoneOffset.UTC);

    private final Slice slice;
    private final SliceStore store;
    private final SliceState before;
    private final List<String> log;
    private long linesCopied;
    private String lastStatementThatWrites = "";
    private SliceState.Write lastWrite = SliceState.Write.NONE;
    private long wroteMillis;
    /** Whether a statement has run that would add its rows a second time. */
    private volatile boolean added;

    private volatile boolean adding;

    SliceAttempt(Slice slice, SliceStore store, SliceState before) {
        this.slice = slice;
        this.store = store;
        this.before = before;
        this.log = new ArrayList<>(before.log());
        this.wroteMillis = before.wroteMillis();
    }

    SliceState run(ScriptRun script, Warehouse warehouse, Progress progress) {
        note(Instant.now(), "Attempt " + (before.attempts() + 1));
        store(SliceState.Status.RUNNING, "");
        Job<Boolean> job = Job.start(slice.toString(), Threads.onePerTask("slice"), own -> {
            own.secrets().addAll(progress.secrets());
            own.traceTo(progress::trace);
            return execute(script, warehouse, own);
        });
        Duration timeout = slice.activity().policy().timeout();
        boolean late = false;
        while (!job.outcome()
                .thenApply(outcome -> true)
                .completeOnTimeout(false, 300, TimeUnit.MILLISECONDS)
                .join()) {
            late = !timeout.isZero() && job.started().plus(timeout).isBefore(Instant.now());
            if (late || progress.isCancelRequested()) {
                job.progress().cancel();
            }
            Progress.Status status = job.progress().status();
            progress.vertices(status.vertices());
            status.fraction().ifPresent(progress::advance);
            if (copyLog(job, progress)) {
                storeRunning();
            }
        }
        progress.vertices(List.of());
        copyLog(job, progress);
        return ended(
                job.outcome().join(),
                late ? "It timed out after " + Quantities.time(timeout) + "." : "It was cancelled.");
    }

    private boolean execute(ScriptRun script, Warehouse warehouse, Progress own) throws IOException {
        try (UserSession userSession = warehouse.userSession();
                Session session = userSession.open(own)) {
            script.run(session, own, (sql, number) -> {
                String start = own.secrets().hide(sql).replaceAll("\\s+", " ").replaceFirst("(.{100}).+", "$1…");
                own.log(start);
                own.checkCancelled();
                SqlStatement statement = SqlStatement.of(sql, session.dialect());
                boolean writes = statement.kind() == StatementKind.WRITE;
                if (writes) {
                    sending(start);
                    adding = statement.addsRows();
                }
                session.execute(sql);
                added |= adding;
                adding = false;
                if (writes) {
                    answered();
                }
            });
            return true;
        }
    }

    private synchronized SliceState ended(Outcome<Boolean> outcome, String stopped) {
        if (lastWrite == SliceState.Write.UNANSWERED) {
            lastWrite = SliceState.Write.ENDED;
        }
        if (outcome instanceof Outcome.Done) {
            note(Instant.now(), "Done");
            return store(SliceState.Status.DONE, "");
        }
        Failure failure = outcome instanceof Outcome.Failed<Boolean> failed ? failed.failure() : new Failure(stopped);
        if (failure.isCausedBy(WriteOutcomeUnknownException.class)) {
            lastWrite = SliceState.Write.UNANSWERED;
            return store(SliceState.Status.UNSURE, failure.getMessage());
        }
        // A statement that is cancelled at its very end, or fails in one of Hive's last tasks, has written its rows.
        boolean endedLate =
                outcome instanceof Outcome.Cancelled || failure.isCausedBy(FailedAfterWritingException.class);
        if (added || (adding && endedLate)) {
            String risk = " The script had begun to add rows, which another attempt would add again.";
            return store(SliceState.Status.UNSURE, failure.getMessage() + risk);
        }
        return store(SliceState.Status.FAILED, failure.getMessage());
    }

    private boolean copyLog(Job<?> job, Progress progress) {
        List<JobLog.Line> lines = job.progress().lines().after(linesCopied);
        for (JobLog.Line line : lines) {
            linesCopied = line.number();
            note(line.time(), line.text());
            if (line.kind() == JobLog.Kind.WARNING) {
                progress.warn(line.text());
            } else {
                progress.log(line.text());
            }
        }
        return !lines.isEmpty();
    }

    private synchronized void note(Instant time, String text) {
        log.add(CLOCK.format(time) + text.substring(0, Math.min(1000, text.length())));
        log.subList(0, Math.max(0, log.size() - KEPT_LINES)).clear();
    }

    /** On record before it is sent, so that a kill cannot hide it. */
    private synchronized void sending(String statement) {
        lastStatementThatWrites = statement;
        lastWrite = SliceState.Write.UNANSWERED;
        wroteMillis = System.currentTimeMillis();
        storeRunning();
    }

    private synchronized void answered() {
        lastWrite = SliceState.Write.ENDED;
        storeRunning();
    }

    private synchronized void storeRunning() {
        store(SliceState.Status.RUNNING, lastStatementThatWrites);
    }

    private synchronized SliceState store(SliceState.Status status, String reason) {
        long process = ProcessHandle.current().pid();
        SliceState state = new SliceState(
                status, reason, before.attempts() + 1, process, List.copyOf(log), lastWrite, wroteMillis);
        store.write(slice, state);
        return state;
    }
}
