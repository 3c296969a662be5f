package forager.workbench;

import forager.warehouse.hive.HiveUrl;
import forager.workspace.Home;
import forager.workspace.JsonFile;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The text of each connection's query tab, kept so that it survives a crash. Secrets in it are not kept. */
public final class Drafts {
    private static final String REMOVED = "(secret not saved)";
    private static final Pattern SETTING = Pattern.compile("(?i)(\\bset\\s+([^=\\s]+)\\s*=)[^;\\n]*");
    private static final Pattern CREDENTIAL = Pattern.compile(
            "(?i)(\\b(?:sig|AccountKey|password)=)[^&;'\"\\s(]+|((?:'[\\w.]*(?:secret|password|account\\.key)[\\w.]*'\\s*=|[(,]\\s*\\w*(?:secret|password|token|connection_string))\\s*')[^'\\n]*");

    record Stored(Map<String, String> byConnection) {}

    private final JsonFile<Stored> file;

    Drafts(Home home, Consumer<String> warnings) {
        this.file = new JsonFile<>(
                () -> home.area("settings").resolve("drafts.json"), Stored.class, new Stored(Map.of()), warnings);
    }

    public String read(String connection) {
        return file.read().byConnection().getOrDefault(connection, "");
    }

    public void save(String connection, String text) {
        file.update(stored -> {
            Map<String, String> changed = new TreeMap<>(stored.byConnection());
            changed.put(connection, withoutSecrets(text));
            return new Stored(changed);
        });
    }

    private static String withoutSecrets(String text) {
        String settings = SETTING.matcher(text)
                .replaceAll(found -> Matcher.quoteReplacement(
                        HiveUrl.isSecretName(found.group(2)) ? found.group(1) + REMOVED : found.group()));
        return CREDENTIAL
                .matcher(settings)
                .replaceAll(found -> found.group(1) != null ? "$1" + REMOVED : "$2" + REMOVED);
    }
}
