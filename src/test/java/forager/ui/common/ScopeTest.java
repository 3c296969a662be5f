package forager.ui.common;

import static org.assertj.core.api.Assertions.assertThat;

import forager.core.job.Progress;
import forager.ui.WindowlessTest;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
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
    void theListOfJobsKeepsNoResult() {
        AsyncState<Object> state = scope.state(JobKind.MAJOR);
        state.start("Work", progress -> new Object());
        WeakReference<Object> result = new WeakReference<>(valueOf(state));
        state.reset();
        assertCollected(result);
        assertThat(jobs.entries()).hasSize(1);
    }
}
