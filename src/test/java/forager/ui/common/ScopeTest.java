package forager.ui.common;

import static org.assertj.core.api.Assertions.assertThat;

import forager.core.job.Failure;
import forager.core.job.Progress;
import forager.core.job.Work;
import forager.engine.NotConnectedException;
import forager.engine.Session;
import forager.ui.WindowlessTest;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ScopeTest extends WindowlessTest {
    private static String work(Progress progress) {
        progress.step("Working");
        return "done";
    }

    @Test
    void workThatRunsAtOnceIsRunningAndThenDone() {
        AsyncState<String> state = scope.state(JobKind.MAJOR);
        state.start("Work", progress -> {
            progress.warn("Careful");
            return "running: " + state.running().get();
        });
        assertThat(valueOf(state)).isEqualTo("running: true");
        assertThat(state.warnings().getValue()).isEqualTo("Careful");
    }

    @Test
    void startingAgainIgnoresTheEarlierRun() {
        AsyncState<String> state = scope.state(JobKind.MINOR);
        List<String> seen = new ArrayList<>();
        state.whenDone(seen::add);
        holdJobs();
        state.start("First", progress -> "first");
        state.start("Second", progress -> "second");
        releaseJobs();
        assertThat(seen).containsExactly("second");
    }

    @ParameterizedTest
    @EnumSource
    void closingCancelsAllButLastingJobsAndFreesResultsAfterThem(JobKind kind) {
        AsyncState<String> state = scope.child().state(kind);
        List<Boolean> runningWhenFreed = new ArrayList<>();
        scope.onClose(
                () -> scope.whenIdle(() -> runningWhenFreed.add(state.running().get())));
        holdJobs();
        state.start("Work", ScopeTest::work);
        scope.close();
        releaseJobs();
        assertThat(state.value().isPresent()).isEqualTo(kind.isLasting());
        assertThat(runningWhenFreed).containsExactly(false);
    }

    @Test
    void anEditedConnectionsJobsRunToTheirEndButNoNewOneDoes() {
        AsyncState<String> state = scope.state(JobKind.MAJOR);
        holdJobs();
        state.start("Work", ScopeTest::work);
        scope.closeWithoutCancelling();
        releaseJobs();
        assertThat(valueOf(state)).isEqualTo("done");
        state.retry();
        assertThat(state.state().get()).isInstanceOf(AsyncState.Cancelled.class);
    }

    @Test
    void aRefusedLoginGoesAfterALaterOneButNoOtherFailureDoes() {
        AtomicBoolean refused = new AtomicBoolean(true);
        Work<String> connecting = progress -> {
            if (refused.get()) {
                throw new NotConnectedException(new Failure("Refused"));
            }
            return "listed";
        };
        AsyncState<String> read = scope.state(JobKind.MINOR);
        AsyncState<String> scan = scope.state(JobKind.MAJOR);
        AsyncState<String> write = scope.state(JobKind.LASTING);
        read.start("List", connecting);
        scan.start("Scan", connecting);
        write.start("Write", progress -> {
            throw new Failure("It may have run");
        });
        refused.set(false);
        scope.runMinor("Log in", connection.inSession(Session::dialect), dialect -> {});
        assertThat(valueOf(read)).isEqualTo("listed");
        assertThat(scan.isIdle()).as("a scan waits to be asked for").isTrue();
        assertThat(problemOf(write)).isEqualTo("It may have run");
    }

    @Test
    void instantQueriesDoNotPushALoadOutOfTheList() {
        scope.run("Load", ScopeTest::work, done -> {});
        for (int i = 0; i < 200; i++) {
            scope.state(JobKind.MAJOR).start("Query", progress -> "rows");
        }
        assertThat(jobs.entries())
                .filteredOn(entry -> entry.kind() == JobKind.LASTING)
                .hasSize(1);
        assertThat(jobs.entries()).hasSizeLessThan(100);
    }

    @Test
    void theListOfJobsKeepsNoResult() {
        AsyncState<Object> state = scope.state(JobKind.MAJOR);
        state.start("Work", progress -> new Object());
        WeakReference<Object> result = new WeakReference<>(valueOf(state));
        state.reset();
        assertCollected(result);
        assertThat(jobs.entries()).hasSize(1);
    }
}
