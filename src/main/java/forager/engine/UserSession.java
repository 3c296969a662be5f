package forager.engine;

import forager.core.job.Progress;

/** Opens sessions for the user's own statements. A setting made in one carries over to the next, and to no other job. */
public interface UserSession extends AutoCloseable {
    /** One at a time. */
    Session open(Progress progress);

    @Override
    void close();
}
