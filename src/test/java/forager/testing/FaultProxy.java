package forager.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import forager.core.job.Threads;
import forager.sandbox.Sandbox;
import forager.store.Account;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Stands between a client and a server on loopback, and does to each request what a test's rule says. */
public final class FaultProxy implements AutoCloseable {
    public sealed interface Fault {}

    public enum Simple implements Fault {
        PASS,
        /** The server never sees it, and the connection drops. */
        DROP,
        /** The server gets it, and the connection drops in place of the answer. */
        DROP_ANSWER,
        /** The server never sees it, and nothing is ever heard again. */
        HANG
    }

    /** An HTTP answer from the proxy itself. */
    public record Status(int code) implements Fault {}

    /** Sees the start of each request, or of each piece of a long one, as Latin-1 text. */
    public volatile Function<String, Fault> rule = request -> Simple.PASS;

    /** Changes the server's answers, each piece as Latin-1 text. */
    public volatile UnaryOperator<String> rewrite = answer -> answer;

    /** The first line of each HTTP request that was passed on, and of each tunnel asked for. */
    public final List<String> passed = new CopyOnWriteArrayList<>();

    private final ServerSocket listener = new ServerSocket(0, 100, InetAddress.getLoopbackAddress());
    private final Set<Socket> sockets = ConcurrentHashMap.newKeySet();
    private final Executor threads = Threads.onePerTask("proxy");
    private final int serverPort;

    /** It also answers CONNECT, always with a tunnel to that one port. */
    public FaultProxy(int serverPort) throws IOException {
        this.serverPort = serverPort;
        threads.execute(() -> {
            try {
                while (true) {
                    Socket client = listener.accept();
                    threads.execute(() -> serve(client));
                }
            } catch (IOException closed) {
                // The test is over.
            }
        });
    }

    public int port() {
        return listener.getLocalPort();
    }

    /** Applies the fault to the first request that holds the text, and to no other. */
    public void once(String text, Fault fault) {
        AtomicBoolean used = new AtomicBoolean();
        rule = request -> request.contains(text) && !used.getAndSet(true) ? fault : Simple.PASS;
    }

    public long count(String text) {
        return passed.stream().filter(line -> line.contains(text)).count();
    }

    private void serve(Socket client) {
        try (client;
                Socket server = new Socket(InetAddress.getLoopbackAddress(), serverPort)) {
            sockets.add(client);
            client.setTcpNoDelay(true);
            server.setTcpNoDelay(true);
            AtomicBoolean dropAnswer = new AtomicBoolean();
            threads.execute(() -> answer(server, client, dropAnswer));
            byte[] buffer = new byte[1 << 16];
            InputStream in = client.getInputStream();
            for (int read = in.read(buffer); read >= 0; read = in.read(buffer)) {
                String request = new String(buffer, 0, Math.min(read, 4096), StandardCharsets.ISO_8859_1);
                Fault fault = rule.apply(request);
                if (fault instanceof Status status) {
                    refuse(client, request, read, status.code());
                    return;
                } else if (fault == Simple.DROP) {
                    return;
                } else if (fault == Simple.HANG) {
                    in.transferTo(OutputStream.nullOutputStream());
                    return;
                }
                if (request.matches("(?s)(GET|PUT|HEAD|POST|DELETE|CONNECT) .*")) {
                    passed.add(request.lines().findFirst().orElseThrow());
                }
                dropAnswer.compareAndSet(false, fault == Simple.DROP_ANSWER);
                if (request.startsWith("CONNECT ")) {
                    client.getOutputStream().write("HTTP/1.1 200 OK\r\n\r\n".getBytes(UTF_8));
                } else {
                    server.getOutputStream().write(buffer, 0, read);
                }
            }
        } catch (IOException dropped) {
            // Closing both sockets passes that on.
        } finally {
            sockets.remove(client);
        }
    }

    private void answer(Socket server, Socket client, AtomicBoolean drop) {
        try (client) {
            byte[] buffer = new byte[1 << 16];
            InputStream in = server.getInputStream();
            for (int read = in.read(buffer); read >= 0 && !drop.get(); read = in.read(buffer)) {
                client.getOutputStream()
                        .write(rewrite.apply(new String(buffer, 0, read, StandardCharsets.ISO_8859_1))
                                .getBytes(StandardCharsets.ISO_8859_1));
            }
        } catch (IOException dropped) {
            // As above.
        }
    }

    private static void refuse(Socket client, String request, int read, int code) throws IOException {
        Matcher length = Pattern.compile("(?i)\r\ncontent-length: *(\\d+)").matcher(request);
        if (length.find()) {
            client.getInputStream()
                    .skipNBytes(Long.parseLong(length.group(1)) - (read - request.indexOf("\r\n\r\n") - 4));
        }
        client.getOutputStream()
                .write(("HTTP/1.1 " + code + " Injected\r\nContent-Length: 0\r\nConnection: close\r\n\r\n")
                        .getBytes(UTF_8));
    }

    public void dropAll() throws IOException {
        for (Socket socket : sockets) {
            socket.close();
        }
    }

    /** The emulator's connection string, by way of this proxy. */
    public String storageConnectionString() {
        return Account.emulatorConnectionString().replace(":" + Sandbox.AZURITE_PORT, ":" + port());
    }

    @Override
    public void close() throws IOException {
        listener.close();
        dropAll();
    }
}
