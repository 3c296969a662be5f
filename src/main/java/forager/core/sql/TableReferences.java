package forager.core.sql;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Finds the names after FROM and JOIN. Some may be no tables, as in {@code extract(year FROM day)}. */
public final class TableReferences {
    private static final Pattern WORDS = Pattern.compile("[\\w.]++|[(),]");
    private static final Pattern DEFINED = Pattern.compile("\\b(\\w++)\\s++as\\s*+\\(");
    private static final Pattern NAME = Pattern.compile("(?:(\\w++)\\.)?(\\w++)");
    private static final Set<String> ENDS_LIST =
            Set.of("select where group order sort cluster distribute having window limit lateral insert".split(" "));

    private TableReferences() {}

    /** @param database the one of names that have none; asked for only if there is such a name */
    public static Set<TableName> in(String sql, SqlDialect dialect, Supplier<String> database) {
        Set<TableName> tables = new LinkedHashSet<>();
        // For each open bracket, whether a comma there leads to another table.
        Deque<Boolean> listing = new ArrayDeque<>(List.of(false));
        boolean tableFollows = false;
        String code = withoutText(sql, dialect).toLowerCase(Locale.ROOT);
        Set<String> defined =
                DEFINED.matcher(code).results().map(with -> with.group(1)).collect(Collectors.toSet());
        for (Matcher words = WORDS.matcher(code); words.find(); ) {
            String word = words.group();
            boolean opensList = word.equals("from") || word.equals("join");
            Matcher name = NAME.matcher(word);
            if (word.equals("(")) {
                listing.push(tableFollows);
                continue;
            } else if (word.equals(")") && listing.size() > 1) {
                listing.pop();
            } else if (opensList || ENDS_LIST.contains(word)) {
                listing.pop();
                listing.push(opensList);
            } else if (tableFollows && name.matches() && !defined.contains(word)) {
                tables.add(new TableName(name.group(1) == null ? database.get() : name.group(1), name.group(2)));
            }
            tableFollows = opensList || (word.equals(",") && listing.getFirst());
        }
        return tables;
    }

    /** The code, with its names out of their quotes. */
    private static String withoutText(String sql, SqlDialect dialect) {
        String quote = dialect.quoteIdentifier("").substring(1);
        StringBuilder code = new StringBuilder();
        for (Token token : Token.scan(sql, dialect)) {
            if (token.kind() == Token.Kind.CODE) {
                code.append(token.text());
            } else if (token.text().startsWith(quote)) {
                boolean qualified = !code.isEmpty() && code.charAt(code.length() - 1) == '.';
                code.append(qualified ? "" : " ").append(token.text().replace(quote, ""));
            } else {
                code.append(' ');
            }
        }
        return code.toString();
    }
}
