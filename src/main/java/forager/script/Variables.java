package forager.script;

import forager.job.Failure;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A user's script variables, replaced as Hive does: as text, inside quotes too. Doing it here makes them work on Local
 * and lets an undefined one be refused, where Hive would send it on as written.
 */
public final class Variables {
    private static final int MAX_DEPTH = 40;
    private static final int MAX_LENGTH = 16_000_000;
    private static final Pattern REFERENCE = Pattern.compile("\\$\\{([^}$\\s]+)}");
    private static final Pattern ASSIGNMENT = Pattern.compile("(?is)set\\s+([^=\\s]+)\\s*=(.*)");

    private final Map<String, String> values = new HashMap<>();

    public Variables(Map<String, String> hivevars, Map<String, String> hiveconfs) {
        hivevars.forEach((name, value) -> values.put("hivevar:" + name, value));
        hiveconfs.forEach((name, value) -> values.put("hiveconf:" + name, value));
    }

    /** Notes the value that a SET statement gives. A bare name is a hiveconf. */
    public void learnFrom(String statement) {
        Matcher assignment = ASSIGNMENT.matcher(statement);
        if (assignment.matches()) {
            String name = assignment.group(1);
            values.put(
                    name.contains(":") ? name : "hiveconf:" + name,
                    assignment.group(2).strip());
        }
    }

    public String replaceIn(String statement) {
        String text = statement;
        for (int depth = 0; depth <= MAX_DEPTH && text.length() <= MAX_LENGTH; depth++) {
            if (REFERENCE.matcher(text).results().allMatch(reference -> belongsToServer(reference.group(1)))) {
                return text;
            }
            text = REFERENCE.matcher(text).replaceAll(reference -> Matcher.quoteReplacement(valueOf(reference)));
        }
        throw new Failure("The script's variables refer to each other without end.");
    }

    private String valueOf(MatchResult reference) {
        String name = reference.group(1);
        if (belongsToServer(name)) {
            return reference.group();
        }
        String value = values.get(qualified(name));
        if (value == null) {
            throw new Failure("The script uses " + reference.group() + ", which has no value. Give it one with --"
                    + qualified(name).replace(':', ' ') + "=VALUE.");
        }
        return value;
    }

    /** The server's environment, properties and settings. */
    private boolean belongsToServer(String name) {
        return !values.containsKey(qualified(name)) && name.matches("(env|system|metaconf):.*|hiveconf:.*\\..*");
    }

    private static String qualified(String name) {
        return name.contains(":") ? name : "hivevar:" + name;
    }
}
