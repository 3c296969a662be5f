package forager.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpServer;
import forager.core.home.ScratchFolder;
import forager.sandbox.Sandbox;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.KeyStore;
import java.security.Signature;
import java.security.cert.Certificate;
import java.security.interfaces.RSAPublicKey;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.stream.Stream;
import org.apache.kerby.kerberos.kerb.server.SimpleKdcServer;

/** Hive 4 set up as secured clusters are, with a real KDC and ZooKeeper. Each server starts at most once a run. */
public final class SecureServers {
    public static final int TLS_PORT = 22_000;
    public static final int HTTPS_PORT = 22_001;
    public static final int LOCKED_DOWN_PORT = 22_100;
    public static final int JWT_PORT = 22_201;
    public static final int ZOOKEEPER_PORT = 22_202;
    public static final int KERBEROS_PORT = 22_300;
    public static final int KERBEROS_HTTP_PORT = 22_301;
    public static final int OAUTH_PORT = 22_400;
    public static final String STORE_PASSWORD = "planted-store-password";
    public static final String REALM = "FORAGER.TEST";

    /** Holds server.p12, trust.pem, trust.p12, and once Kerberos has started, krb5.conf, ann.keytab and ann.ticket. */
    public static final Path FILES = createCertificates();

    private static KeyPair tokenKeys;

    private SecureServers() {}

    /** The certificate is for the name localhost, and not for its address. */
    private static Path createCertificates() {
        try {
            Path folder = Files.createTempDirectory("forager-secure");
            Runtime.getRuntime().addShutdownHook(new Thread(new ScratchFolder(folder)::close));
            new ProcessBuilder(
                            Path.of(System.getProperty("java.home"), "bin", "keytool")
                                    .toString(),
                            "-genkeypair",
                            "-alias",
                            "server",
                            "-keyalg",
                            "RSA",
                            "-dname",
                            "CN=localhost",
                            "-ext",
                            "san=dns:localhost",
                            "-keystore",
                            "server.p12",
                            "-storepass",
                            STORE_PASSWORD)
                    .directory(folder.toFile())
                    .start()
                    .waitFor();
            Certificate certificate = KeyStore.getInstance(
                            folder.resolve("server.p12").toFile(), STORE_PASSWORD.toCharArray())
                    .getCertificate("server");
            Files.writeString(
                    folder.resolve("trust.pem"),
                    "-----BEGIN CERTIFICATE-----\n" + Base64.getMimeEncoder().encodeToString(certificate.getEncoded())
                            + "\n-----END CERTIFICATE-----\n");
            KeyStore trust = KeyStore.getInstance("PKCS12");
            trust.load(null, null);
            trust.setCertificateEntry("server", certificate);
            try (OutputStream out = Files.newOutputStream(folder.resolve("trust.p12"))) {
                trust.store(out, STORE_PASSWORD.toCharArray());
            }
            return folder;
        } catch (IOException | GeneralSecurityException | InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    private static void start(Sandbox sandbox, String name, List<Integer> ports, String... settings)
            throws IOException {
        Servers.azurite();
        sandbox.startHive(
                name,
                4,
                Stream.concat(
                                Stream.of("-Xmx1g", "-XX:TieredStopAtLevel=1"),
                                Stream.of(settings).map("-D"::concat))
                        .toList(),
                ports);
    }

    public static void tls() {
        Servers.once(
                "tls",
                TLS_PORT,
                sandbox -> start(
                        sandbox,
                        "tls",
                        List.of(TLS_PORT, HTTPS_PORT),
                        "hive.server2.thrift.port=" + TLS_PORT,
                        "hive.server2.thrift.http.port=" + HTTPS_PORT,
                        "hive.server2.use.SSL=true",
                        "hive.server2.keystore.path=" + FILES.resolve("server.p12"),
                        "hive.server2.keystore.password=" + STORE_PASSWORD));
    }

    /** In strict mode, and letting clients set nothing. Its tests take their turn with those on Hive 4. */
    public static void lockedDown() {
        Servers.hive(4);
        Servers.once(
                "locked",
                LOCKED_DOWN_PORT,
                sandbox -> start(
                        sandbox,
                        "locked",
                        List.of(LOCKED_DOWN_PORT),
                        "hive.server2.transport.mode=binary",
                        "hive.server2.thrift.port=" + LOCKED_DOWN_PORT,
                        "hive.mapred.mode=strict",
                        "hive.security.authorization.enabled=true",
                        "hive.security.authorization.manager=org.apache.hadoop.hive.ql.security.authorization.plugin.sqlstd.SQLStdConfOnlyAuthorizerFactory",
                        "hive.security.authorization.sqlstd.confwhitelist=nothing"));
    }

    /** Takes tokens from {@link #token}, and announces itself in ZooKeeper. */
    public static void jwt() {
        Servers.once("jwt", JWT_PORT, sandbox -> {
            tokenKeys = KeyPairGenerator.getInstance("RSA").generateKeyPair();
            RSAPublicKey key = (RSAPublicKey) tokenKeys.getPublic();
            byte[] modulus = key.getModulus().toByteArray();
            byte[] keys = "{\"keys\":[{\"kty\":\"RSA\",\"kid\":\"k\",\"alg\":\"RS256\",\"n\":\"%s\",\"e\":\"AQAB\"}]}"
                    .formatted(base64(Arrays.copyOfRange(modulus, 1, modulus.length)))
                    .getBytes(UTF_8);
            HttpServer issuer = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
            issuer.createContext("/", exchange -> {
                exchange.sendResponseHeaders(200, keys.length);
                exchange.getResponseBody().write(keys);
                exchange.close();
            });
            issuer.start();
            start(
                    sandbox,
                    "jwt",
                    List.of(JWT_PORT, ZOOKEEPER_PORT),
                    "hive.server2.transport.mode=http",
                    "hive.server2.thrift.http.port=" + JWT_PORT,
                    "hive.server2.authentication=JWT",
                    "hive.server2.authentication.jwt.jwks.url=http://127.0.0.1:"
                            + issuer.getAddress().getPort() + "/",
                    "sandbox.zookeeper.port=" + ZOOKEEPER_PORT,
                    "hive.server2.support.dynamic.service.discovery=true",
                    "hive.zookeeper.quorum=127.0.0.1:" + ZOOKEEPER_PORT);
            issuer.stop(0);
        });
    }

    public static String token(String claims) throws GeneralSecurityException {
        String signed = base64("{\"alg\":\"RS256\",\"kid\":\"k\",\"typ\":\"JWT\"}".getBytes(UTF_8)) + "."
                + base64(claims.getBytes(UTF_8));
        Signature signature = Signature.getInstance("SHA256withRSA");
        signature.initSign(
                tokenKeys == null
                        ? KeyPairGenerator.getInstance("RSA").generateKeyPair().getPrivate()
                        : tokenKeys.getPrivate());
        signature.update(signed.getBytes(UTF_8));
        return signed + "." + base64(signature.sign());
    }

    private static String base64(byte[] bytes) {
        return Base64.getUrlEncoder().withoutPadding().encodeToString(bytes);
    }

    public static void kerberos() {
        Servers.once("kerberos", KERBEROS_PORT, sandbox -> {
            SimpleKdcServer kdc = new SimpleKdcServer();
            kdc.setWorkDir(FILES.toFile());
            kdc.setKdcRealm(REALM);
            kdc.setKdcHost("127.0.0.1");
            kdc.setAllowUdp(false);
            kdc.setKdcTcpPort(KERBEROS_PORT + 88);
            kdc.init();
            kdc.start();
            Files.writeString(FILES.resolve("krb5.conf"), """
                    [libdefaults]
                      default_realm = %1$s
                      udp_preference_limit = 1
                      dns_lookup_kdc = false
                      dns_canonicalize_hostname = false
                    [realms]
                      %1$s = {
                        kdc = 127.0.0.1:%2$d
                      }
                    """.formatted(REALM, KERBEROS_PORT + 88));
            File serverKeys = FILES.resolve("hive.keytab").toFile();
            kdc.createAndExportPrincipals(serverKeys, "hive/localhost@" + REALM, "HTTP/localhost@" + REALM);
            kdc.createPrincipal("ann@" + REALM, "planted-kerberos-password");
            kdc.exportPrincipal("ann@" + REALM, FILES.resolve("ann.keytab").toFile());
            kdc.getKrbClient()
                    .storeTicket(
                            kdc.getKrbClient().requestTgt("ann@" + REALM, "planted-kerberos-password"),
                            FILES.resolve("ann.ticket").toFile());
            start(
                    sandbox,
                    "kerberos",
                    List.of(KERBEROS_PORT, KERBEROS_HTTP_PORT),
                    "java.security.krb5.conf=" + FILES.resolve("krb5.conf"),
                    "sandbox.security=kerberos",
                    "hive.server2.thrift.port=" + KERBEROS_PORT,
                    "hive.server2.thrift.http.port=" + KERBEROS_HTTP_PORT,
                    "hive.server2.authentication=KERBEROS",
                    "hive.server2.authentication.kerberos.principal=hive/localhost@" + REALM,
                    "hive.server2.authentication.kerberos.keytab=" + serverKeys);
        });
    }

    /** Azurite over HTTPS, checking the claims of bearer tokens. */
    public static void oauthStorage() {
        Servers.once(
                "oauth",
                OAUTH_PORT,
                sandbox -> sandbox.startAzurite(
                        OAUTH_PORT,
                        List.of(
                                "--oauth",
                                "basic",
                                "--cert",
                                FILES.resolve("server.p12").toString(),
                                "--pwd",
                                STORE_PASSWORD)));
    }
}
