package forager.warehouse;

import forager.job.Progress;
import forager.script.Dialect;

public interface Warehouse extends AutoCloseable {
    /** What is known of the connection from its last use. */
    enum Health {
        UNKNOWN,
        CONNECTED,
        UNREACHABLE
    }

    String name();

    Dialect dialect();

    Health health();

    /** A session for Forager's own statements. It reports to the job, and stops when that is cancelled. */
    Session open(Progress progress);

    /** A session for statements that the user wrote. What they set never carries over into other work. */
    Session openForScript(Progress progress);

    @Override
    void close();
}
