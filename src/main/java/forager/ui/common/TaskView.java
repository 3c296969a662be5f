package forager.ui.common;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** A form for a job. Its tab is put away when the job starts, and comes back if the job fails or its details are asked for. */
public interface TaskView {
    List<Task<?>> tasks();

    /** @param other of the same class */
    void fillFrom(TaskView other);

    record Task<T>(AsyncState<T> job, Function<T, Ending> ending) {
        public Optional<Ending> ended() {
            return job.value().map(ending);
        }
    }

    /**
     * What is said of a job that has succeeded.
     *
     * @param notes how many things its details warn of
     */
    record Ending(String summary, int notes, Optional<NextStep> next) {}

    record NextStep(String id, String title, Runnable action) {}
}
