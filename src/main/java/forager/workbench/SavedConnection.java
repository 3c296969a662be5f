package forager.workbench;

import forager.job.BadRequest;
import forager.warehouse.hive.HiveUrl;
import forager.warehouse.local.LocalWarehouse;
import java.util.Locale;

/**
 * A cluster. Its password is in the key ring, or is asked for.
 *
 * @param user empty for a server that needs no login
 * @param storage the name of its storage entry; empty if it has none
 */
public record SavedConnection(String name, String url, String user, String storage) {
    public static SavedConnection of(String name, HiveUrl url, String user, String storage) {
        String trimmed = name.strip();
        if (trimmed.isEmpty()
                || trimmed.equalsIgnoreCase(LocalWarehouse.NAME)
                || trimmed.toLowerCase(Locale.ROOT).startsWith("jdbc:")) {
            throw new BadRequest(
                    "Give the connection a name of its own: not \"" + LocalWarehouse.NAME + "\", and not a URL.");
        }
        return new SavedConnection(trimmed, url.toString(), user.strip(), storage);
    }

    public HiveUrl address() {
        return HiveUrl.parse(url);
    }

    String secretKey() {
        return "hive " + user + "@" + address().hosts();
    }
}
