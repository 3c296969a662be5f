package forager.core.sql;

import forager.core.job.Failure;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A user's script variables, replaced as Hive does: as text, inside quotes too. Doing it here makes them work on Local
 * and lets an undefined one be refused, where Hive would send it on as written. Names carry their prefix: {@code hivevar:x}.
 */
public final class Variables {
    static final Pattern REFERENCE = Pattern.compile("\\$\\{([^}$\\s]+)}");
    private static final int MAX_DEPTH = 40;
    private static final int MAX_LENGTH = 16_000_000;
    private static final Pattern ASSIGNMENT = Pattern.compile("(?is)set\\s+([^=\\s]+)\\s*=(.*)");

    private final Map<String, String> values;
    private final UnaryOperator<String> advice;

    /** @param advice says how to give a value to the variable of that name */
    public Variables(Map<String, String> values, UnaryOperator<String> advice) {
        this.values = new HashMap<>(values);
        this.advice = advice;
    }

    /** The variables that a script uses before it sets them, in order. */
    public static List<String> wantedBy(String script, SqlDialect dialect) {
        Set<String> set = new HashSet<>();
        Set<String> wanted = new LinkedHashSet<>();
        for (Script.Statement statement : Script.split(script, dialect)) {
            namesIn(statement.sql()).stream()
                    .filter(name -> name.matches("hive(var|conf):.+") && !set.contains(name))
                    .forEach(wanted::add);
            assignment(statement.sql()).ifPresent(assigned -> set.add(assigned.getKey()));
        }
        return List.copyOf(wanted);
    }

    static List<String> namesIn(String sql) {
        return REFERENCE
                .matcher(sql)
                .results()
                .map(reference -> qualified(reference.group(1)))
                .distinct()
                .toList();
    }

    /** Given or set so far. */
    Map<String, String> values() {
        return values;
    }

    /** Notes the value that a SET statement gives. */
    public void learnFrom(String statement) {
        assignment(statement).ifPresent(assigned -> values.put(assigned.getKey(), assigned.getValue()));
    }

    /** A bare name is a hiveconf. */
    private static Optional<Map.Entry<String, String>> assignment(String statement) {
        Matcher parts = ASSIGNMENT.matcher(statement);
        return parts.matches()
                ? Optional.of(Map.entry(
                        parts.group(1).contains(":") ? parts.group(1) : "hiveconf:" + parts.group(1),
                        parts.group(2).strip()))
                : Optional.empty();
    }

    /** Leaves the server's own variables as they are. */
    public String replaceIn(String statement) {
        String text = statement;
        for (int depth = 0; depth <= MAX_DEPTH && text.length() <= MAX_LENGTH; depth++) {
            if (namesIn(text).stream().allMatch(this::belongsToServer)) {
                return text;
            }
            text = REFERENCE.matcher(text).replaceAll(reference -> Matcher.quoteReplacement(valueOf(reference)));
        }
        throw new Failure("The script's variables refer to each other without end.");
    }

    /** How much longer each reference makes the statement, by where the reference starts. */
    SortedMap<Integer, Integer> growth(String statement) {
        SortedMap<Integer, Integer> growth = new TreeMap<>();
        for (Matcher found = REFERENCE.matcher(statement); found.find(); ) {
            growth.put(
                    found.start(),
                    replaceIn(found.group()).length() - found.group().length());
        }
        return growth;
    }

    static final class Undefined extends Failure {
        final String name;

        Undefined(String name, String advice) {
            super("The script uses ${" + name + "}, which has no value." + advice);
            this.name = name;
        }
    }

    Failure undefined(String name) {
        return new Undefined(name, name.matches("hive(var|conf):.+") ? " " + advice.apply(name) : "");
    }

    /** The hiveconf values so far whose names have a dot, and so are Hive's own settings. */
    List<String> settings() {
        return new TreeMap<>(values)
                .entrySet().stream()
                        .filter(value -> value.getKey().matches("hiveconf:.*\\..*"))
                        .map(value -> "SET " + value.getKey().substring("hiveconf:".length()) + "=" + value.getValue())
                        .toList();
    }

    private String valueOf(MatchResult reference) {
        String name = qualified(reference.group(1));
        if (belongsToServer(name)) {
            return reference.group();
        }
        String value = values.get(name);
        if (value == null) {
            throw undefined(name);
        }
        return value;
    }

    /** The server's environment, properties and settings. */
    private boolean belongsToServer(String name) {
        return !values.containsKey(name) && name.matches("(env|system|metaconf):.*|hiveconf:.*\\..*");
    }

    private static String qualified(String name) {
        return name.contains(":") ? name : "hivevar:" + name;
    }
}
