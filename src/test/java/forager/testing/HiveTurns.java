package forager.testing;

import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * Lets one test at a time use each Hive, from its first use until it ends. In local mode the tasks of two queries share static state,
 * and one can get the other's input.
 */
public final class HiveTurns implements BeforeEachCallback, AfterEachCallback {
    private static final Map<Integer, Semaphore> SERVERS = new ConcurrentHashMap<>();
    /** Inherited, because a test may start threads. */
    private static final ThreadLocal<Set<Semaphore>> HELD = new InheritableThreadLocal<>();

    /** A test that needs several servers asks for them in the order of their ports. */
    static void await(int port) {
        Semaphore server = SERVERS.computeIfAbsent(port, any -> new Semaphore(1, true));
        if (HELD.get().add(server)) {
            server.acquireUninterruptibly();
        }
    }

    @Override
    public void beforeEach(ExtensionContext context) {
        HELD.set(ConcurrentHashMap.newKeySet());
    }

    @Override
    public void afterEach(ExtensionContext context) {
        HELD.get().forEach(Semaphore::release);
    }
}
