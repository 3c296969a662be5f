package forager.feature.editor;

import forager.core.sql.Redaction;
import forager.core.sql.Script;
import forager.core.sql.SqlDialect;
import forager.core.sql.SqlStatement;
import forager.core.sql.StatementKind;
import forager.core.sql.Token;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Names a script after its leading comment, or else after what it does to its first table. */
public final class QueryName {
    private static final int READ = 20_000;
    private static final int LONGEST = 40;
    private static final String[] VERBS = {
        "insert",
        "update",
        "delete",
        "merge",
        "create",
        "drop",
        "alter",
        "truncate",
        "describe",
        "desc",
        "show",
        "analyze",
        "msck",
        "use"
    };
    private static final String[] SHOWN = {
        "into",
        "overwrite",
        "from",
        "table",
        "view",
        "database",
        "schema",
        "function",
        "macro",
        "repair",
        "partitions",
        "create"
    };
    private static final String[] SKIPPED = {
        "or",
        "replace",
        "ignore",
        "temp",
        "temporary",
        "external",
        "materialized",
        "if",
        "not",
        "exists",
        "formatted",
        "extended"
    };

    private QueryName() {}

    /** Empty if the text suggests none. It never holds a secret. */
    public static Optional<String> of(String script, SqlDialect dialect) {
        String start = script.substring(0, Math.min(READ, script.length()));
        return fromComment(start, dialect)
                .or(() -> fromStatements(start, dialect))
                .map(name -> name.codePointCount(0, name.length()) <= LONGEST
                        ? name
                        : name.substring(0, name.offsetByCodePoints(0, LONGEST - 1))
                                        .strip() + "…");
    }

    private static Optional<String> fromComment(String script, SqlDialect dialect) {
        return Token.scan(script, dialect).stream()
                .filter(token -> !token.text().isBlank())
                .takeWhile(token -> token.kind() == Token.Kind.COMMENT)
                .map(Token::text)
                .filter(comment -> Redaction.of(comment, dialect).text().equals(comment))
                .flatMap(String::lines)
                .map(line -> line.replaceAll("^[-#/*=\\s]++|(?<![-#/*=\\s])[-#/*=\\s]++$", "")
                        .replaceAll("\\s+", " "))
                .filter(line -> line.codePoints().anyMatch(Character::isLetter))
                .findFirst()
                // A query that has been commented out is no title.
                .filter(line -> !line.matches("(?i)select\\b.*"));
    }

    private static Optional<String> fromStatements(String script, SqlDialect dialect) {
        return Script.split(script, dialect).stream()
                .filter(statement -> SqlStatement.of(statement.sql(), dialect).kind() != StatementKind.SETTING)
                .flatMap(statement -> fromStatement(NamePart.in(script, statement, dialect)).stream())
                .findFirst();
    }

    private static Optional<String> fromStatement(List<NamePart> parts) {
        if (NamePart.at(parts, 0).isAnyOf(VERBS)) {
            return fromVerb(parts, 0);
        }
        for (int at = 0; at < parts.size(); at++) {
            if (parts.get(at).isAnyOf("insert") && NamePart.at(parts, at + 1).isAnyOf("into", "overwrite")) {
                return fromVerb(parts, at);
            }
        }
        // For each open bracket, whether it holds a query. The FROM of extract(year FROM day) names no table.
        Deque<Boolean> inQuery = new ArrayDeque<>(List.of(true));
        for (int at = 0; at < parts.size(); at++) {
            NamePart part = parts.get(at);
            if (part.isAnyOf("(")) {
                inQuery.push(NamePart.at(parts, at + 1).isAnyOf("select", "with", "from"));
            } else if (part.isAnyOf(")") && inQuery.size() > 1) {
                inQuery.pop();
            } else if (part.isAnyOf("from", "join")
                    && inQuery.getFirst()
                    && !NamePart.at(parts, at - 1).isAnyOf("distinct")) {
                int last = lastOfName(parts, at + 1);
                if (NamePart.at(parts, last).isName()
                        && !NamePart.at(parts, last + 1).isAnyOf("(")) {
                    return Optional.of(parts.get(last).text());
                }
            }
        }
        return Optional.empty();
    }

    private static Optional<String> fromVerb(List<NamePart> parts, int verb) {
        StringBuilder name = new StringBuilder(parts.get(verb).text().toLowerCase(Locale.ROOT));
        name.setCharAt(0, Character.toUpperCase(name.charAt(0)));
        int at = verb + 1;
        for (; NamePart.at(parts, at).isAnyOf(SHOWN) || NamePart.at(parts, at).isAnyOf(SKIPPED); at++) {
            if (parts.get(at).isAnyOf(SHOWN)
                    && !(parts.get(verb).isAnyOf("insert") && parts.get(at).isAnyOf("table"))) {
                name.append(' ').append(parts.get(at).text().toLowerCase(Locale.ROOT));
            }
        }
        NamePart table = NamePart.at(parts, lastOfName(parts, at));
        return Optional.of(name + (table.isName() ? " " + table.text() : ""));
    }

    private static int lastOfName(List<NamePart> parts, int first) {
        int last = first;
        while (NamePart.at(parts, last + 1).isAnyOf(".")) {
            last += 2;
        }
        return last;
    }
}
