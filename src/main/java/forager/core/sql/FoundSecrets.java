package forager.core.sql;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** The characters of a script that are secret, and the variables that it uses as secrets. */
final class FoundSecrets {
    private static final Pattern AROUND_VARIABLES = Pattern.compile("(?i)(bearer|basic)?\\W*+");
    private static final Pattern VARIABLE_AS_PART = Pattern.compile("\\w[=:]\\$\\{");

    private record Span(int start, int end) {}

    private final String script;
    private final BitSet characters = new BitSet();
    private final Set<String> variables = new HashSet<>();
    private final Deque<String> unfollowed = new ArrayDeque<>();
    private final Map<String, List<Span>> assignments = new HashMap<>();

    FoundSecrets(String script) {
        this.script = script;
    }

    /** A value in a secret's place. One that only refers to variables stays, and makes secrets of those. */
    void add(int start, int end) {
        String value = script.substring(start, end);
        if (value.isBlank() || SecretNames.isPlaceholder(value)) {
            return;
        }
        String literal = Variables.REFERENCE.matcher(value).replaceAll("");
        if (literal.length() < value.length() && VARIABLE_AS_PART.matcher(value).find()) {
            // A connection string, whose parts are judged one by one.
            return;
        }
        Variables.namesIn(value).forEach(this::addVariable);
        if (literal.length() == value.length()
                || !AROUND_VARIABLES.matcher(literal).matches()) {
            characters.set(start, end);
        }
    }

    /** A value that is a secret even if it looks like a placeholder. */
    void addAsItIs(int start, int end) {
        characters.set(start, end);
    }

    void addVariable(String name) {
        if (variables.add(bare(name))) {
            unfollowed.add(bare(name));
        }
    }

    /** Its value is a secret if the variable turns out to be used as one. */
    void noteAssignment(String name, int start, int end) {
        assignments.computeIfAbsent(bare(name), any -> new ArrayList<>()).add(new Span(start, end));
    }

    /** To be called once the whole script has been read. */
    void followVariables() {
        while (!unfollowed.isEmpty()) {
            assignments.getOrDefault(unfollowed.remove(), List.of()).forEach(value -> add(value.start(), value.end()));
        }
    }

    BitSet characters() {
        return characters;
    }

    boolean usesAsSecret(String variable) {
        return variables.contains(bare(variable));
    }

    private static String bare(String name) {
        return name.substring(name.indexOf(':') + 1);
    }
}
