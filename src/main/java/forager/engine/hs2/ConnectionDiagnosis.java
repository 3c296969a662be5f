package forager.engine.hs2;

import java.net.ConnectException;
import java.net.NoRouteToHostException;
import java.net.UnknownHostException;
import java.util.Optional;
import javax.net.ssl.SSLException;

/** Why a connection could not be made, and what to change. */
record ConnectionDiagnosis(CauseChain causes, ConnectionProfile profile, Route route) {
    boolean isWrongLogin() {
        return causes.mention("Error validating the login|PLAIN auth failed|HTTP Response code: 401");
    }

    String advice() {
        return login().or(this::reach)
                .or(this::certificate)
                .or(this::transport)
                .orElse("Cannot connect to " + server() + ": " + causes.innermost());
    }

    private String server() {
        return route.host() + ":" + route.port();
    }

    private Optional<String> login() {
        if (causes.mention("'client_protocol' is unset|Unsupported Hive2 protocol")) {
            return Optional.of(
                    server()
                            + " is too old for Forager, which needs Hive 2.3 or Spark 3 at the least. Ask its administrator for a newer HiveServer2.");
        }
        if (causes.mention("Unsupported mechanism type PLAIN")) {
            return Optional.of(
                    server() + " takes only Kerberos logins. Choose Kerberos, and give the server's principal.");
        }
        if (causes.mention("Unsupported mechanism type GSSAPI")) {
            return Optional.of(server() + " does not take Kerberos logins. Choose a password.");
        }
        if (causes.mention("GSSException|KrbException|GSS initiate failed")) {
            return Optional.of("Kerberos gave no ticket for " + server() + " (" + causes.innermost()
                    + "). Check the server's principal.");
        }
        if (causes.mention("Cannot modify \\S+ at runtime")) {
            return Optional.of(DriverErrors.refusedSetting(causes.chain().get(0))
                    + " Take it out of the connection's queue, settings or URL.");
        }
        if (!isWrongLogin()) {
            return Optional.empty();
        }
        return Optional.of(
                switch (profile.login()) {
                    case JWT -> server() + " refused the token. It may have expired.";
                    case KERBEROS -> server() + " refused the Kerberos login. Check the server's principal.";
                    case PASSWORD ->
                        profile.user().isEmpty()
                                ? server() + " needs a login. Give a user and password."
                                : server() + " refused the login of " + profile.user()
                                        + ". Check the user and password.";
                });
    }

    private Optional<String> reach() {
        if (causes.mention("ZooKeeperHiveClientException")) {
            return Optional.of("ZooKeeper at " + profile.address().hosts() + " named no server (" + causes.innermost()
                    + "). Check its hosts, and the namespace.");
        }
        boolean unreachable = causes.has(ConnectException.class) || causes.has(NoRouteToHostException.class);
        if (!profile.proxy().isEmpty()
                && (unreachable || causes.has(UnknownHostException.class) || causes.mention("Unable to tunnel"))) {
            return Optional.of("The proxy " + profile.proxy() + " gave no way to " + server() + " ("
                    + causes.innermost() + "). Check its address, and that it allows that port without a login.");
        }
        if (causes.has(UnknownHostException.class)) {
            return Optional.of(
                    "The host name " + route.host() + " is not known. Check its spelling, and whether you need a VPN.");
        }
        return unreachable
                ? Optional.of("Cannot reach " + server() + " (" + causes.innermost()
                        + "). Check the host and port, and that HiveServer2 is running.")
                : Optional.empty();
    }

    private Optional<String> certificate() {
        if (causes.mention("CertificateExpired|CertificateNotYetValid")) {
            return Optional.of(
                    "The TLS certificate of " + server() + " has expired, or this computer's clock is wrong.");
        }
        if (causes.mention("PKIX path")) {
            return Optional.of("The TLS certificate of " + server()
                    + " is not trusted. Give the connection a trust store that holds its issuer's certificate.");
        }
        return causes.mention("No subject alternative|No name matching|doesn't match (any of the subject|common name)")
                ? Optional.of("The TLS certificate of " + server()
                        + " is for another name. Use the host name that it was issued for.")
                : Optional.empty();
    }

    /** A binary client reads the first byte of a foreign answer as a status: 72 is the H of HTTP. */
    private Optional<String> transport() {
        HiveUrl url = profile.address();
        if (causes.mention("HTTP Response code: (404|405|30\\d)")) {
            return Optional.of(
                    server() + " has no HiveServer2 at the path \"" + url.option("httpPath")
                            + "\". Check the HTTP path: it is often cliservice, or on HDInsight hive2 for Hive and sparkhive2 for Spark.");
        }
        if (causes.mention("HTTP Response code: 5\\d\\d")) {
            return Optional.of("The gateway at " + server() + " could not reach HiveServer2 (" + causes.innermost()
                    + "). Try again later.");
        }
        if (url.isZooKeeper()) {
            return Optional.empty();
        }
        if (route.speaksTls() != url.isTls()) {
            return url.isTls() && !causes.has(SSLException.class)
                    ? Optional.empty()
                    : Optional.of(server()
                            + (url.isTls()
                                    ? " does not use TLS. Turn TLS off, or choose its TLS port."
                                    : " uses TLS. Turn TLS on."));
        }
        if (causes.mention("Invalid status 72")) {
            return Optional.of(server() + " speaks HTTP. Switch the transport to HTTP.");
        }
        return url.isHttp() && causes.mention("ProtocolException|NoHttpResponse")
                ? Optional.of(server() + " does not speak HTTP. Switch the transport to binary.")
                : Optional.empty();
    }
}
