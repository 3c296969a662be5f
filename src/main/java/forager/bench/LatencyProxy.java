package forager.bench;

import forager.core.job.Threads;
import java.io.Closeable;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;

/** A loopback port that passes everything on to another, half a round trip later in each direction. */
final class LatencyProxy implements AutoCloseable {
    private static final int CHUNK = 256 << 10;
    /** With 20 ms one way, this many chunks on their way allow over 1 GB/s. */
    private static final int IN_FLIGHT = 128;

    /** @param bytes none at the end of the stream */
    @SuppressWarnings("ArrayRecordComponent") // Chunks are never compared.
    private record Chunk(long dueNanos, byte[] bytes) {}

    private final ServerSocket listener = new ServerSocket(0, 256, InetAddress.getLoopbackAddress());
    private final ExecutorService threads = Executors.newCachedThreadPool(Threads.named("proxy"));
    private final long oneWayNanos;

    LatencyProxy(int targetPort, Duration roundTrip) throws IOException {
        this.oneWayNanos = roundTrip.toNanos() / 2;
        start(
                () -> {
                    while (true) {
                        Socket client = listener.accept();
                        Socket server = new Socket(InetAddress.getLoopbackAddress(), targetPort);
                        relay(client, server);
                        relay(server, client);
                    }
                },
                listener);
    }

    int port() {
        return listener.getLocalPort();
    }

    private void relay(Socket from, Socket to) throws IOException {
        to.setTcpNoDelay(true);
        BlockingQueue<Chunk> onTheWay = new ArrayBlockingQueue<>(IN_FLIGHT);
        start(
                () -> {
                    byte[] buffer = new byte[CHUNK];
                    for (int length = 1; length > 0; ) {
                        length = Math.max(0, from.getInputStream().read(buffer));
                        onTheWay.put(new Chunk(System.nanoTime() + oneWayNanos, Arrays.copyOf(buffer, length)));
                    }
                    return true;
                },
                to);
        start(
                () -> {
                    for (Chunk chunk = onTheWay.take(); chunk.bytes.length > 0; chunk = onTheWay.take()) {
                        TimeUnit.NANOSECONDS.sleep(chunk.dueNanos - System.nanoTime());
                        to.getOutputStream().write(chunk.bytes);
                    }
                    to.close();
                    return true;
                },
                from);
    }

    /** @param ifBroken is closed if the work fails, so that the other end finds out */
    private void start(Callable<Boolean> work, Closeable ifBroken) {
        var unused = threads.submit(() -> {
            try {
                return work.call();
            } catch (IOException gone) {
                ifBroken.close();
                return false;
            }
        });
    }

    @Override
    public void close() throws IOException {
        listener.close();
        threads.shutdownNow();
    }
}
