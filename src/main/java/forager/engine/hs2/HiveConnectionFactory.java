package forager.engine.hs2;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import forager.core.home.Home;
import forager.core.home.ScratchFolder;
import forager.core.home.Secret;
import forager.core.job.Failure;
import java.io.IOException;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.security.PrivilegedActionException;
import java.security.PrivilegedExceptionAction;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import javax.net.ssl.SSLSocketFactory;
import javax.security.auth.Subject;
import org.apache.hive.jdbc.HiveDriver;
import org.jspecify.annotations.Nullable;

/** Opens JDBC connections for a profile, with its login, TLS and proxy. */
public final class HiveConnectionFactory implements AutoCloseable {
    /** A running query is polled every few seconds, so a silence this long means that the other end is gone. */
    private static final Duration SILENCE = Duration.ofMinutes(15);

    private static final int DISCOVERY_ATTEMPTS = 12;

    private final ConnectionProfile profile;
    private final HiveUrl url;
    private final Secret secret;
    private final Secret trustStorePassword;
    private final Home home;
    private @Nullable ProxyTunnel tunnel;

    public HiveConnectionFactory(ConnectionProfile profile, Secret secret, Secret trustStorePassword, Home home) {
        this.profile = profile.checked();
        this.url = profile.address();
        this.secret = secret;
        this.trustStorePassword = trustStorePassword;
        this.home = home;
    }

    /** Asks the user for any secret. The supplier only waits for the network, and so can be given a time limit. */
    Supplier<Connection> prepare() {
        boolean needsSecret = profile.login() == ConnectionProfile.Login.JWT
                || (profile.login() == ConnectionProfile.Login.PASSWORD
                        && !profile.user().isEmpty());
        String revealed = needsSecret ? secret.reveal() : "";
        String file = profile.trustStore().isEmpty()
                ? URLDecoder.decode(url.option("sslTrustStore"), UTF_8)
                : profile.trustStore();
        try {
            Optional<TrustStore> trusted =
                    file.isEmpty() ? Optional.empty() : Optional.of(TrustStore.read(Path.of(file), trustStorePassword));
            Route route = new Route(
                    url.host(),
                    url.port(),
                    profile.proxy(),
                    trusted.isPresent() ? trusted.get().sockets() : (SSLSocketFactory) SSLSocketFactory.getDefault());
            return () -> open(route, trusted, revealed);
        } catch (IOException e) {
            throw Failure.from(e);
        }
    }

    private Connection open(Route route, Optional<TrustStore> trusted, String revealed) {
        // Scratch holds the trust store's copy, which the driver reads while it connects.
        try (ScratchFolder scratch = home.scratch()) {
            HiveUrl dialled = withDefaults(url);
            if (!profile.proxy().isEmpty()) {
                dialled = throughTunnel(dialled, route);
            } else if (url.isTls() && !url.isHttp() && !url.isZooKeeper()) {
                // Over loopback, as through an SSH tunnel, the binary transport would not check the certificate's name.
                route.open(true).close();
            }
            if (profile.proxy().isEmpty() && trusted.isPresent()) {
                trusted.get().copyTo(scratch.file("trust.jks"));
                dialled = dialled.with(
                                "sslTrustStore",
                                encoded(scratch.file("trust.jks").toString()))
                        .with("trustStorePassword", TrustStore.COPY_PASSWORD)
                        .with("trustStoreType", "JKS");
            }
            return logInAnywhere(dialled, revealed);
        } catch (SQLException | IOException | IllegalArgumentException e) {
            ConnectionDiagnosis diagnosis = new ConnectionDiagnosis(CauseChain.of(e), profile, route);
            if (diagnosis.isWrongLogin()) {
                secret.reject();
            }
            // The driver's messages echo the URL, which is the only way to give it a token.
            boolean token = profile.login() == ConnectionProfile.Login.JWT;
            UnaryOperator<String> hide = text -> token && !revealed.isBlank()
                    ? text.replace(encoded(revealed.strip()), "…").replace(revealed.strip(), "…")
                    : text;
            String advice = hide.apply(diagnosis.advice());
            Throwable cause = CauseChain.of(e).rewritten(hide);
            throw diagnosis.isWrongLogin()
                    ? new Failure(advice, cause)
                    : new ReconnectingSession.Unreachable(advice, cause);
        }
    }

    private static HiveUrl withDefaults(HiveUrl url) {
        // Over HTTP the driver would resend a request whose answer was lost, and an INSERT would run twice.
        HiveUrl dialled = url.with("retries", "0").withDefault("fetchSize", "10000");
        if (!url.isZooKeeper() && !url.hosts().contains(",")) {
            dialled = dialled.at(url.host() + ":" + url.port());
        }
        // The driver takes this as seconds over HTTP and as milliseconds otherwise, and ZooKeeper may choose either.
        return url.isZooKeeper()
                ? dialled
                : dialled.withDefault("socketTimeout", "" + (url.isHttp() ? SILENCE.toSeconds() : SILENCE.toMillis()));
    }

    private synchronized HiveUrl throughTunnel(HiveUrl direct, Route route) throws IOException {
        // Once from here, where a refusal by the proxy or a bad certificate can be reported.
        route.open(url.isTls()).close();
        if (tunnel == null) {
            tunnel = new ProxyTunnel(route, url.isTls());
        }
        HiveUrl relayed = direct.at(tunnel.address())
                .with("ssl", "false")
                .with("http.header.Host", url.host() + (url.port() == 443 ? "" : ":" + url.port()));
        return url.option("principal").isEmpty()
                ? relayed
                : relayed.with("principal", url.option("principal").replace("_HOST", url.host()));
    }

    /** ZooKeeper names one of its servers at random, and with retries off the driver would give up on a dead one. */
    private Connection logInAnywhere(HiveUrl dialled, String revealed) throws SQLException {
        for (int attempt = 1; ; attempt++) {
            try {
                return logIn(dialled, revealed);
            } catch (SQLException e) {
                if (!url.isZooKeeper()
                        || attempt == DISCOVERY_ATTEMPTS
                        || !CauseChain.of(e).mention("ConnectException|NoRouteToHost|UnknownHost")) {
                    throw e;
                }
            }
        }
    }

    private Connection logIn(HiveUrl dialled, String revealed) throws SQLException {
        Properties properties = new Properties();
        if (!profile.queue().isEmpty()) {
            Stream.of("tez.queue.name", "mapreduce.job.queuename")
                    .forEach(key -> properties.put("hiveconf:" + key, profile.queue()));
        }
        profile.settings().forEach((key, value) -> properties.put("hiveconf:" + key, value));
        return switch (profile.login()) {
            case JWT -> connect(dialled.with("jwt", encoded(revealed.strip())), properties);
            case PASSWORD -> {
                if (!profile.user().isEmpty()) {
                    properties.putAll(Map.of("user", profile.user(), "password", revealed));
                }
                yield connect(dialled, properties);
            }
            case KERBEROS -> {
                PrivilegedExceptionAction<Connection> connecting =
                        () -> connect(dialled.with("kerberosAuthType", "fromSubject"), properties);
                try {
                    yield Subject.doAs(Kerberos.logIn(profile.user(), profile.keytab()), connecting);
                } catch (PrivilegedActionException e) {
                    throw (SQLException) e.getException();
                }
            }
        };
    }

    private static Connection connect(HiveUrl url, Properties properties) throws SQLException {
        return requireNonNull(new HiveDriver().connect(url.toString(), properties));
    }

    private static String encoded(String value) {
        return URLEncoder.encode(value, UTF_8).replace("+", "%20");
    }

    ConnectionProfile profile() {
        return profile;
    }

    @Override
    public synchronized void close() {
        try {
            if (tunnel != null) {
                tunnel.close();
            }
        } catch (IOException e) {
            throw Failure.from(e);
        }
    }
}
