package forager.engine;

import forager.core.job.Progress;

/** Sessions for statements that the user wrote. What they set carries over to the next session here, and nowhere else. */
public interface UserSession extends AutoCloseable {
    /** One at a time. */
    Session open(Progress progress);

    @Override
    void close();
}
