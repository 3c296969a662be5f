package forager.engine.hs2;

import forager.core.job.Threads;
import java.io.Closeable;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.concurrent.Executor;

/**
 * The driver cannot use a proxy. So it connects to this port on loopback, and each connection is carried on through the
 * proxy, with TLS to the real server's name if that is on.
 */
final class ProxyTunnel implements Closeable {
    private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getByAddress(new byte[] {127, 0, 0, 1}));
    private final Executor threads = Threads.onePerTask("relay");

    ProxyTunnel(Route route, boolean tls) throws IOException {
        threads.execute(() -> {
            try {
                while (true) {
                    Socket driver = listener.accept();
                    threads.execute(() -> forward(driver, route, tls));
                }
            } catch (IOException closed) {
                // Nothing more to accept.
            }
        });
    }

    String address() {
        return "127.0.0.1:" + listener.getLocalPort();
    }

    private void forward(Socket driver, Route route, boolean tls) {
        try (driver;
                Socket server = route.open(tls)) {
            driver.setTcpNoDelay(true);
            threads.execute(() -> copyUntilClosed(driver, server));
            copyUntilClosed(server, driver);
        } catch (IOException unreachable) {
            // The driver sees a dropped connection.
        }
    }

    private static void copyUntilClosed(Socket from, Socket to) {
        try (from;
                to) {
            from.getInputStream().transferTo(to.getOutputStream());
        } catch (IOException dropped) {
            // Closing both passes that on.
        }
    }

    @Override
    public void close() throws IOException {
        listener.close();
    }
}
