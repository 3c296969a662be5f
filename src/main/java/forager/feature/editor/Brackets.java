package forager.feature.editor;

import forager.core.sql.SqlDialect;
import forager.core.sql.Token;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The brackets in a script's code, outside its strings and comments. None is matched across the end of a statement. */
public final class Brackets {
    static final Brackets NONE = new Brackets();
    private static final String OPENING = "([{";
    private static final String CLOSING = ")]}";

    /** By position. A bracket that has no partner is its own. */
    private final Map<Integer, Integer> partners = new HashMap<>();

    private Brackets() {}

    static Brackets in(String script, SqlDialect dialect) {
        Brackets brackets = new Brackets();
        Deque<Integer> open = new ArrayDeque<>();
        int start = 0;
        for (Token token : Token.scan(script, dialect)) {
            if (token.kind() == Token.Kind.TERMINATOR) {
                open.clear();
            }
            for (int at = start;
                    token.kind() == Token.Kind.CODE && at < start + token.text().length();
                    at++) {
                brackets.read(script, at, open);
            }
            start += token.text().length();
        }
        return brackets;
    }

    private void read(String script, int at, Deque<Integer> open) {
        int closing = CLOSING.indexOf(script.charAt(at));
        if (OPENING.indexOf(script.charAt(at)) >= 0) {
            open.push(at);
            partners.put(at, at);
        } else if (closing >= 0) {
            int partner =
                    !open.isEmpty() && script.charAt(open.getFirst()) == OPENING.charAt(closing) ? open.pop() : at;
            partners.put(at, partner);
            partners.put(partner, at);
        }
    }

    /** The position of the bracket before a caret, or else after it, and then that of its partner if it has one. */
    public List<Integer> beside(int caret) {
        int at = partners.containsKey(caret - 1) ? caret - 1 : caret;
        Integer partner = partners.get(at);
        return partner == null ? List.of() : partner == at ? List.of(at) : List.of(at, partner);
    }
}
