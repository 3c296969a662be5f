package forager.core.sql;

import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** What a statement does, as far as its words show. Anything unknown counts as a write. */
public enum StatementKind {
    /** Safe to send again. */
    READ,
    /** Changes only the session: its database, settings or resources. */
    SETTING,
    /** Creates something that lasts only as long as the session. */
    TEMPORARY,
    WRITE;

    private static final Set<String> QUERIES =
            Set.of("select", "with", "from", "values", "table", "pivot", "unpivot", "summarize");
    private static final Set<String> LISTINGS = Set.of("show", "describe", "desc");
    private static final Set<String> WRITING = Set.of("insert", "update", "delete", "merge", "create");

    public static StatementKind of(String statement) {
        return of(statement, SqlDialect.HIVE);
    }

    public static StatementKind of(String statement, SqlDialect dialect) {
        List<String> words = Token.scan(statement, dialect).stream()
                .filter(token -> token.kind() == Token.Kind.CODE)
                .flatMap(token -> Pattern.compile("\\w+|[;$]")
                        .matcher(token.text().toLowerCase(Locale.ROOT))
                        .results())
                .map(MatchResult::group)
                .toList();
        String start = String.join(" ", words.subList(0, Math.min(2, words.size())));
        String first = words.isEmpty() ? "" : words.get(0);
        // "set metaconf:" only changes the session's view of the metastore, but "set system:" changes the server.
        if ((first.equals("set") && !start.equals("set system"))
                || start.matches("(use|reset)\\b.*|add (jar|file|archive)s?")) {
            return SETTING;
        }
        if (start.equals("create temporary")) {
            return TEMPORARY;
        }
        if (LISTINGS.contains(first) || (first.equals("explain") && !words.contains("analyze"))) {
            return READ;
        }
        // A variable that the server expands could hold anything.
        return QUERIES.contains(first) && words.stream().noneMatch(word -> WRITING.contains(word) || word.equals("$"))
                ? READ
                : WRITE;
    }
}
