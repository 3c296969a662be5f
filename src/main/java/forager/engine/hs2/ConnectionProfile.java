package forager.engine.hs2;

import forager.core.job.BadRequest;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;

/**
 * How to reach a HiveServer2. It holds no secret. Empty text stands for "none" throughout. The URL chooses the login:
 * Kerberos with {@code principal=}, a token with {@code auth=jwt}, and otherwise a password.
 *
 * @param user for Kerberos, the client's principal, which only a keytab needs
 * @param proxy an HTTP proxy, as {@code host:port}
 * @param writeDatabase where new tables go by default, in place of beside their source
 */
public record ConnectionProfile(
        String url,
        String user,
        String keytab,
        String trustStore,
        String proxy,
        String queue,
        Map<String, String> settings,
        boolean readOnly,
        String writeDatabase) {
    public enum Login {
        PASSWORD,
        KERBEROS,
        JWT
    }

    public static ConnectionProfile of(HiveUrl url, String user) {
        return new ConnectionProfile(url.toString(), user, "", "", "", "", Map.of(), false, "");
    }

    /** Refuses combinations that cannot work. */
    public ConnectionProfile checked() {
        HiveUrl address = address();
        if (!proxy.isEmpty() && !proxy.matches("[\\w.-]+:\\d{1,5}")) {
            throw new BadRequest("Write the proxy as host:port, with no login.");
        }
        if (!proxy.isEmpty() && address.isZooKeeper()) {
            throw new BadRequest("ZooKeeper cannot be reached through an HTTP proxy. Name the server itself.");
        }
        for (String name : settings.keySet()) {
            if (HiveUrl.isSecretName(name)) {
                throw new BadRequest(
                        "The setting " + name + " looks like a secret, and session settings are saved in a file.");
            }
        }
        if (!writeDatabase.matches("\\w*")) {
            throw new BadRequest("The database for new tables may have only letters, digits and _ in its name.");
        }
        if (!keytab.isEmpty() && user.isEmpty()) {
            throw new BadRequest("A keytab needs the principal to log in as.");
        }
        if (login() == Login.JWT && !address.isHttp() && !address.isZooKeeper()) {
            throw new BadRequest("A token works only over the HTTP transport.");
        }
        if (!trustStore.isEmpty() && !address.isTls() && !address.isZooKeeper()) {
            throw new BadRequest("A trust store is for TLS, which is off for this connection.");
        }
        return this;
    }

    public HiveUrl address() {
        return HiveUrl.parse(url);
    }

    public Login login() {
        if (address().option("auth").equalsIgnoreCase("jwt")) {
            return Login.JWT;
        }
        return keytab.isEmpty() && address().option("principal").isEmpty() ? Login.PASSWORD : Login.KERBEROS;
    }

    /** Says so if a password or token would cross the network in the clear. */
    public Optional<String> exposure() {
        HiveUrl address = address();
        boolean sendsSecret = login() == Login.JWT || (login() == Login.PASSWORD && !user.isEmpty());
        boolean staysHere = proxy.isEmpty()
                && Arrays.stream(address.hosts().split(",", -1))
                        .allMatch(host -> host.matches("(?i)(localhost|127(\\.\\d+){3}|\\[::1])(:\\d+)?"));
        return sendsSecret && !address.isTls() && !staysHere
                ? Optional.of("Without TLS, the " + (login() == Login.JWT ? "token" : "password") + " travels to "
                        + address.host() + " unencrypted.")
                : Optional.empty();
    }
}
