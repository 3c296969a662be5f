package forager.app;

import forager.core.job.BadRequest;
import forager.engine.duckdb.LocalWarehouse;
import forager.engine.hs2.ConnectionProfile;
import java.util.Locale;

/**
 * A cluster. Its secrets are in the key ring, or are asked for.
 *
 * @param storage the name of its storage entry; empty if it has none
 */
public record SavedConnection(String name, ConnectionProfile profile, String storage) {
    public static SavedConnection of(String name, ConnectionProfile profile, String storage) {
        String trimmed = name.strip();
        if (trimmed.isEmpty()
                || trimmed.equalsIgnoreCase(LocalWarehouse.NAME)
                || trimmed.toLowerCase(Locale.ROOT).startsWith("jdbc:")) {
            throw new BadRequest(
                    "Give the connection a name of its own: not \"" + LocalWarehouse.NAME + "\", and not a URL.");
        }
        return new SavedConnection(trimmed, profile.checked(), storage);
    }

    String secretKey() {
        return (profile.login() == ConnectionProfile.Login.JWT ? "token " : "hive ") + profile.user() + "@"
                + profile.address().hosts();
    }

    String trustStoreKey() {
        return "trust store " + profile.trustStore();
    }
}
