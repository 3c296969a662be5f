package forager.feature.pack;

import static java.util.stream.Collectors.joining;

import forager.core.job.Failure;
import forager.core.job.Quantities;
import forager.core.sql.Script;
import forager.core.sql.SqlDialect;
import forager.core.sql.Token;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A pack's query: one statement that may call fragments and take parameters. */
public record Template(String text, Fragments fragments) {
    private static final Pattern CALL = Pattern.compile("@(\\w+)\\(");
    private static final Pattern REFERENCE = Pattern.compile("\\$\\{([^}]*)}");
    private static final int MAX_CALLS = 1000;

    /** @param values finished SQL for each parameter. They go in last, so nothing in them is ever expanded. */
    public String render(SqlDialect dialect, Map<String, String> values) {
        dialect.requireKnown();
        List<Script.Statement> statements = Script.split(text, dialect);
        if (statements.size() != 1) {
            throw new Failure("It must hold one query, but holds " + statements.size() + ".");
        }
        String sql =
                expandFragments(withoutBlankedComments(statements.get(0).sql(), dialect), dialect, new AtomicInteger());
        return substitute(sql, dialect, name -> {
            String value = values.get(name);
            if (value == null) {
                throw new Failure("It uses ${" + name + "}, which is not a declared parameter.");
            }
            return value;
        });
    }

    private static String withoutBlankedComments(String sql, SqlDialect dialect) {
        return Token.scan(sql, dialect).stream()
                .map(token ->
                        token.kind() == Token.Kind.CODE ? token.text().replaceAll("(?<=\n) +\n", "") : token.text())
                .collect(joining());
    }

    private String expandFragments(String sql, SqlDialect dialect, AtomicInteger calls) {
        if (sql.indexOf('@') < 0) {
            return sql;
        }
        String code = withoutQuotes(sql, dialect);
        StringBuilder expanded = new StringBuilder();
        Matcher call = CALL.matcher(code);
        int at = 0;
        while (call.find(at)) {
            if (calls.incrementAndGet() > MAX_CALLS) {
                throw new Failure("Its fragments call each other without end.");
            }
            List<String> arguments = new ArrayList<>();
            expanded.append(sql, at, call.start());
            at = readArguments(sql, code, call.end(), arguments);
            expanded.append(expandFragments(call(call.group(1), arguments, dialect), dialect, calls));
        }
        return expanded.append(sql, at, sql.length()).toString();
    }

    /** Returns the position after the closing bracket. */
    private static int readArguments(String sql, String code, int from, List<String> arguments) {
        int depth = 0;
        int start = from;
        for (int at = from; at < code.length(); at++) {
            char character = code.charAt(at);
            if (depth == 0 && (character == ',' || character == ')')) {
                String argument = sql.substring(start, at).strip();
                if (!argument.isEmpty()) {
                    arguments.add(argument);
                }
                if (character == ')') {
                    return at + 1;
                }
                start = at + 1;
            }
            depth += character == '(' || character == '[' ? 1 : character == ')' || character == ']' ? -1 : 0;
        }
        throw new Failure("A fragment's call has no closing bracket.");
    }

    private String call(String name, List<String> arguments, SqlDialect dialect) {
        Fragments.Fragment fragment = fragments.byName().get(name);
        String body = fragment == null ? null : fragment.bodies().get(dialect);
        if (fragment == null || body == null) {
            throw new Failure("There is no fragment @" + name + " for " + dialect.title() + ".");
        }
        if (arguments.size() != fragment.parameters().size()) {
            throw new Failure("@" + name + " takes "
                    + Quantities.count(fragment.parameters().size(), "argument") + ".");
        }
        return substitute(body, dialect, parameter -> {
            int index = fragment.parameters().indexOf(parameter);
            return index < 0 ? "${" + parameter + "}" : arguments.get(index);
        });
    }

    private static String substitute(String sql, SqlDialect dialect, UnaryOperator<String> valueOf) {
        StringBuilder result = new StringBuilder();
        for (Token token : Token.scan(sql, dialect)) {
            Matcher reference = REFERENCE.matcher(token.text());
            if (token.kind() == Token.Kind.QUOTED && reference.find()) {
                throw new Failure("Write " + reference.group() + " outside quotes: Forager quotes values itself.");
            }
            result.append(reference.replaceAll(found -> Matcher.quoteReplacement(valueOf.apply(found.group(1)))));
        }
        return result.toString();
    }

    /** The same text with quoted stretches blanked, so that positions still agree. */
    static String withoutQuotes(String sql, SqlDialect dialect) {
        return Token.scan(sql, dialect).stream()
                .map(token -> token.kind() == Token.Kind.CODE
                        ? token.text()
                        : " ".repeat(token.text().length()))
                .collect(joining());
    }
}
