package forager.cli;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import picocli.CommandLine.Option;

/** Values for a script's variables. */
final class VariableOptions {
    @Option(names = "--hivevar", paramLabel = "k=v", description = "A value for $${k} and $${hivevar:k}.")
    private Map<String, String> hivevars = new LinkedHashMap<>();

    @Option(
            names = "--hiveconf",
            paramLabel = "k=v",
            description = "A value for $${hiveconf:k}. A name with a dot is also set on the server.")
    private Map<String, String> hiveconfs = new LinkedHashMap<>();

    /** By their names with the prefix. */
    Map<String, String> values() {
        Map<String, String> values = new HashMap<>();
        hivevars.forEach((name, value) -> values.put("hivevar:" + name, value));
        hiveconfs.forEach((name, value) -> values.put("hiveconf:" + name, value));
        return values;
    }
}
