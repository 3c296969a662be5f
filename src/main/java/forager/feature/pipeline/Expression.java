package forager.feature.pipeline;

import static forager.engine.Dialects.HIVE;
import static java.util.Objects.requireNonNullElse;

import forager.core.job.Failure;
import forager.core.job.SecretValues;
import forager.core.sql.Redaction;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Calculates a property's value for one window: {@code $$Function(…)} in version 1, {@code @…} and {@code @{…}} in version 2. */
final class Expression {
    private static final int DEEPEST = 50;
    private static final Pattern SPACE = Pattern.compile("\\s*");
    private static final Pattern NUMBER = Pattern.compile("\\d{1,18}");
    private static final Pattern NAME = Pattern.compile("[A-Za-z_][\\w.]*");
    private static final Pattern MEMBER = Pattern.compile("\\??\\.(\\w+)|\\??\\['([^']*)']");
    private static final Pattern TEXT_ONE = Pattern.compile("(?s)'((?:[^'\\\\]++|\\\\'?)*+)'");
    private static final Pattern TEXT_TWO = Pattern.compile("'((?:[^']++|'')*+)'");

    /**
     * @param secrets learns of whatever is made from one of them
     * @param parameters gives the value of one of the pipeline's
     */
    record Scope(
            String pipeline,
            boolean versionTwo,
            TimeWindow window,
            SecretValues secrets,
            Function<String, Object> parameters) {
        String text(String property) {
            return Functions.text(value(property));
        }

        Object value(String property) {
            try {
                return property.startsWith("$$")
                        ? new Expression(this, property, 2, false).whole()
                        : versionTwo ? interpolated(this, property) : property;
            } catch (Failure e) {
                String shown = secrets.hide(Redaction.of(property, HIVE).text());
                throw new Failure(
                        "Cannot calculate " + shown.substring(0, Math.min(160, shown.length())) + ": "
                                + e.getMessage().replaceFirst("\\.?$", "."),
                        e);
            }
        }

        /** An input's startTime or endTime, which needs no {@code $$}. */
        LocalDateTime time(String expression) {
            return TimeWindow.time(text(expression.startsWith("$$") ? expression : "$$" + expression));
        }
    }

    private final Scope scope;
    private final String text;
    private final boolean versionTwo;
    private int at;

    private Expression(Scope scope, String text, int from, boolean versionTwo) {
        this.scope = scope;
        this.text = text;
        this.at = from;
        this.versionTwo = versionTwo;
    }

    private static Object interpolated(Scope scope, String text) {
        if (text.matches("(?s)@[^@{].*")) {
            return new Expression(scope, text, 1, true).whole();
        }
        StringBuilder value = new StringBuilder();
        int at = 0;
        while (at < text.length()) {
            if (text.startsWith("@{", at)) {
                Expression inner = new Expression(scope, text, at + 2, true);
                value.append(Functions.text(inner.value(0)));
                inner.expect('}');
                at = inner.at;
            } else {
                value.append(text.charAt(at));
                if (text.startsWith("@@{", at)) {
                    value.append('{');
                    at += 2;
                } else if (at == 0 && text.startsWith("@@")) {
                    at++;
                }
                at++;
            }
        }
        return value.toString();
    }

    private Object whole() {
        Object value = value(0);
        take(SPACE);
        if (at < text.length()) {
            throw unexpected();
        }
        return value;
    }

    private Object value(int depth) {
        Object value = term(depth);
        while (!versionTwo) {
            boolean minus = take('-');
            if (!minus && !take('+')) {
                break;
            }
            value = Functions.number(value) + (minus ? -1 : 1) * Functions.number(term(depth));
        }
        return value;
    }

    private Object term(int depth) {
        if (depth > DEEPEST) {
            throw new Failure("it is nested more than " + DEEPEST + " deep");
        }
        if (take('-')) {
            return -Functions.number(term(depth + 1));
        }
        return take(versionTwo ? TEXT_TWO : TEXT_ONE)
                .<Object>map(found -> found.group(1).replace(versionTwo ? "''" : "\\'", "'"))
                .or(() -> take(NUMBER).map(found -> Long.valueOf(found.group())))
                .orElseGet(() -> named(take(NAME).orElseThrow(this::unexpected).group(), depth));
    }

    private Object named(String name, int depth) {
        if (!take('(')) {
            return switch (name.toLowerCase(Locale.ROOT)) {
                case "slicestart", "windowstart" -> scope.window().start();
                case "sliceend", "windowend" -> scope.window().end();
                default -> throw new Failure("Forager does not know the variable " + name);
            };
        }
        List<Object> arguments = new ArrayList<>();
        if (!take(')')) {
            do {
                arguments.add(value(depth + 1));
            } while (take(','));
            expect(')');
        }
        List<String> members = new ArrayList<>();
        for (Optional<MatchResult> next = take(MEMBER); next.isPresent(); next = take(MEMBER)) {
            members.add(requireNonNullElse(next.get().group(1), next.get().group(2)));
        }
        return members.isEmpty() ? call(name, arguments) : member(name + "()." + String.join(".", members), members);
    }

    /** A result that is made from a secret, but no longer shows it as written, is a secret too. */
    private Object call(String name, List<Object> arguments) {
        Object result = Functions.call(name, arguments);
        if (secretLength(result)
                < arguments.stream().mapToInt(this::secretLength).sum()) {
            scope.secrets().addSecure(Functions.text(result));
        }
        return result;
    }

    private int secretLength(Object value) {
        return scope.secrets().find(Functions.text(value)).cardinality();
    }

    private Object member(String path, List<String> members) {
        String lower = path.toLowerCase(Locale.ROOT);
        if (lower.startsWith("pipeline().parameters.") && members.size() == 2) {
            return scope.parameters().apply(members.get(1));
        }
        return switch (lower) {
            case "trigger().outputs.windowstarttime" -> scope.window().start();
            case "trigger().outputs.windowendtime", "trigger().scheduledtime" ->
                scope.window().end();
            case "pipeline().pipeline" -> scope.pipeline();
            default -> throw new Failure("Forager does not know " + path);
        };
    }

    private Optional<MatchResult> take(Pattern pattern) {
        Matcher matcher = pattern.matcher(text).region(at, text.length());
        if (!matcher.lookingAt()) {
            return Optional.empty();
        }
        at = matcher.end();
        return Optional.of(matcher);
    }

    private boolean take(char mark) {
        take(SPACE);
        boolean found = at < text.length() && text.charAt(at) == mark;
        at += found ? 1 : 0;
        return found;
    }

    private void expect(char mark) {
        if (!take(mark)) {
            throw unexpected();
        }
    }

    private Failure unexpected() {
        return new Failure(
                at == text.length()
                        ? "it ends too soon"
                        : "did not expect " + text.charAt(at) + " at character " + (at + 1));
    }
}
