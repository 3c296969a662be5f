package forager.engine.hs2;

import forager.core.job.Failure;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import javax.security.auth.Subject;
import javax.security.auth.login.AppConfigurationEntry;
import javax.security.auth.login.Configuration;
import javax.security.auth.login.LoginContext;
import javax.security.auth.login.LoginException;

/** Logs in for one connection, so that connections can have different principals. */
final class Kerberos {
    private Kerberos() {}

    /** From the keytab, or with none, from the ticket that kinit left. */
    static Subject logIn(String principal, String keytab) {
        // Java reads KRB5CCNAME as other Kerberos clients do, but not this.
        String configuration = System.getenv("KRB5_CONFIG");
        if (configuration != null) {
            System.getProperties().putIfAbsent("java.security.krb5.conf", configuration);
        }
        Map<String, String> options = new HashMap<>(Map.of("doNotPrompt", "true", "refreshKrb5Config", "true"));
        if (keytab.isEmpty()) {
            options.put("useTicketCache", "true");
        } else if (Files.isReadable(Path.of(keytab))) {
            options.putAll(Map.of("useKeyTab", "true", "keyTab", keytab, "principal", principal));
        } else {
            throw new Failure("Cannot read the keytab " + keytab + ".");
        }
        try {
            LoginContext login = new LoginContext("forager", null, null, new Configuration() {
                @Override
                public AppConfigurationEntry[] getAppConfigurationEntry(String name) {
                    return new AppConfigurationEntry[] {
                        new AppConfigurationEntry(
                                "com.sun.security.auth.module.Krb5LoginModule",
                                AppConfigurationEntry.LoginModuleControlFlag.REQUIRED,
                                options)
                    };
                }
            });
            login.login();
            return login.getSubject();
        } catch (LoginException e) {
            throw new Failure(
                    keytab.isEmpty()
                            ? "There is no valid Kerberos ticket. Run kinit, or use a keytab."
                            : "Kerberos refused " + principal + " with the keytab " + keytab + " ("
                                    + String.valueOf(e.getMessage()).strip()
                                    + "). Check that the keytab holds that principal, and that krb5.conf names its realm.",
                    e);
        }
    }
}
