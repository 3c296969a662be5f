package forager.core.sql;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;

/** Writes one statement's lexemes in lines. Lexemes that touch are parted only where that cannot change how they are read. */
final class SqlLayout {
    private static final int SAME_LINE = -1;
    /** A list or a CASE that is longer than this gets a line for each item. */
    private static final int LONGEST_UNBROKEN = 80;
    /** Past this column, any other list goes on in the next line. */
    private static final int WRAP_COLUMN = 100;
    /** Deeper nesting is not indented further, or the text would grow with the square of its depth. */
    private static final int DEEPEST_INDENT = 40;

    private static final Pattern CLAUSE =
            Pattern.compile("select.*|from|where|having|qualify|window|limit|values|set|returning|with|with recursive"
                    + "|(group|order|sort|cluster|distribute|partitioned|clustered) by|(union|intersect|except).*|insert .*|lateral view.*"
                    + "|when.* matched|row format.*|stored .*|location|tblproperties|" + SqlKeywords.JOIN);
    private static final Pattern SUBQUERY = Pattern.compile("select.*|from|values|with|with recursive");
    private static final Pattern CONDITIONS = Pattern.compile("where|having|qualify");
    private static final Pattern NESTED_TYPE = Pattern.compile("(?i)array|map|struct|uniontype");
    private static final Pattern BEFORE_EXPONENT = Pattern.compile("(?s).*\\d\\.?[eE]");

    private enum Shape {
        QUERY,
        LIST,
        CASE
    }

    /** The statement, or what is inside brackets or a CASE. */
    private static final class Block {
        final Shape shape;
        final int indent;
        final int closingIndent;
        String clause = "";
        /** Whether each of its items gets a line. */
        boolean broken;

        boolean inBetween;

        Block(Shape shape, int indent, int closingIndent) {
            this.shape = shape;
            this.indent = indent;
            this.closingIndent = closingIndent;
        }
    }

    private final List<SqlLexeme> lexemes;
    private final List<String> phrases;
    private final Deque<Block> blocks = new ArrayDeque<>(List.of(new Block(Shape.QUERY, 0, SAME_LINE)));
    private final StringBuilder out = new StringBuilder();
    private int lineStart;
    private int lineIndent;
    private int nextIndent = SAME_LINE;
    /** How many angle brackets of a type such as {@code map<string,int>} are open. */
    private int openAngles;

    private boolean afterSpacedOperator;

    private SqlLayout(List<SqlLexeme> lexemes) {
        this.lexemes = lexemes;
        this.phrases = SqlKeywords.in(lexemes);
    }

    static String of(List<SqlLexeme> lexemes) {
        SqlLayout layout = new SqlLayout(lexemes);
        for (int at = 0; at < lexemes.size(); at++) {
            layout.write(at);
        }
        return layout.out.toString();
    }

    private void write(int at) {
        SqlLexeme lexeme = lexemes.get(at);
        int indent = indentBefore(at);
        boolean inType = followType(at);
        boolean spacedOperator = !inType && isBinaryOperator(at);
        Block block = blocks.getFirst();
        int continuation = block.indent + (block.shape == Shape.QUERY ? 1 : 0);
        boolean ending = lexeme.kind() == SqlLexeme.Kind.END || lexeme.isAnyOf(";");
        int ownLine = ending ? 0 : indent == SAME_LINE ? continuation : indent;
        for (SqlLexeme comment : lexeme.comments()) {
            separate(comment.startsLine() ? ownLine : SAME_LINE, " ");
            append(comment.text());
        }
        if (lexeme.kind() == SqlLexeme.Kind.END) {
            out.append(lexeme.gap());
            return;
        }
        if (at > 0) {
            boolean spaced = spacedOperator || afterSpacedOperator || hasSpaceBefore(at, inType);
            separate(keepsLineBreak(at) ? ownLine : indent, spaced ? " " : "");
        }
        append(phrases.get(at).isEmpty() ? lexeme.text() : lexeme.text().toUpperCase(Locale.ROOT));
        afterSpacedOperator = spacedOperator;
        planAfter(at);
    }

    /** A comment may end with its line. DuckDB joins two strings only if a line break lies between them. */
    private boolean keepsLineBreak(int at) {
        SqlLexeme lexeme = lexemes.get(at);
        return lexeme.startsLine()
                && (!lexeme.comments().isEmpty() || (mayBeString(lexeme) && mayBeString(lexemes.get(at - 1))));
    }

    private static boolean mayBeString(SqlLexeme lexeme) {
        return lexeme.kind() == SqlLexeme.Kind.QUOTED || lexeme.hasVariable();
    }

    private void separate(int indent, String otherwise) {
        if (indent == SAME_LINE) {
            out.append(otherwise);
        } else {
            append("\n" + SqlFormatter.INDENT.repeat(Math.min(indent, DEEPEST_INDENT)));
            lineIndent = indent;
        }
    }

    private void append(String text) {
        if (text.contains("\n")) {
            lineStart = out.length() + text.lastIndexOf('\n') + 1;
        }
        out.append(text);
    }

    /** Also leaves the block that this lexeme closes, and enters the clause that it starts. */
    private int indentBefore(int at) {
        String phrase = phrases.get(at);
        if (phrase.equals(SqlKeywords.CONTINUED)) {
            return SAME_LINE;
        }
        int planned = nextIndent;
        nextIndent = SAME_LINE;
        if (lexemes.get(at).closes()) {
            while (blocks.getFirst().shape == Shape.CASE) {
                blocks.pop();
            }
            return blocks.size() > 1 ? blocks.pop().closingIndent : SAME_LINE;
        }
        Block block = blocks.getFirst();
        if (block.shape == Shape.CASE && phrase.equals("end")) {
            return blocks.pop().closingIndent;
        }
        if (block.shape == Shape.CASE && block.broken && (phrase.equals("when") || phrase.equals("else"))) {
            return block.indent;
        }
        if (block.shape == Shape.QUERY && isClause(at)) {
            block.clause = phrase;
            block.broken = isLong(at, this::isClause);
            return block.indent;
        }
        if (phrase.equals("between") || (phrase.equals("and") && block.inBetween)) {
            block.inBetween = phrase.equals("between");
        } else if (block.shape == Shape.QUERY
                && (phrase.equals("and") || phrase.equals("or"))
                && (CONDITIONS.matcher(block.clause).matches() || (block.broken && block.clause.endsWith("join")))) {
            return block.indent + 1;
        }
        return lexemes.get(at).isAnyOf(",", ";") ? SAME_LINE : planned;
    }

    private void planAfter(int at) {
        SqlLexeme lexeme = lexemes.get(at);
        String phrase = phrases.get(at);
        Block block = blocks.getFirst();
        if (lexeme.opens()) {
            boolean query =
                    lexeme.isAnyOf("(") && SUBQUERY.matcher(phrases.get(at + 1)).matches();
            boolean columns = blocks.size() == 1
                    && block.clause.isEmpty()
                    && phrases.get(0).matches("create.* table.*");
            open(query ? Shape.QUERY : Shape.LIST, query || (columns && isLong(at, next -> false)));
        } else if (phrase.equals("case")) {
            open(Shape.CASE, isLong(at, next -> phrases.get(next).equals("end")));
            nextIndent = SAME_LINE;
        } else if (lexeme.isAnyOf(",") && openAngles == 0) {
            nextIndent = indentAfterComma(block);
        } else if (block.shape == Shape.QUERY
                && block.broken
                && phrase.matches("select( distinct)?|values|set|(group|order) by")) {
            nextIndent = block.indent + 1;
        }
    }

    private void open(Shape shape, boolean broken) {
        Block block = new Block(shape, lineIndent + 1, broken ? lineIndent : SAME_LINE);
        block.broken = broken;
        blocks.push(block);
        nextIndent = broken ? block.indent : SAME_LINE;
    }

    private int indentAfterComma(Block block) {
        if (block.clause.startsWith("with")) {
            return block.indent;
        }
        boolean breaks = block.broken || out.length() - lineStart > WRAP_COLUMN;
        return !breaks ? SAME_LINE : block.indent + (block.shape == Shape.QUERY ? 1 : 0);
    }

    private boolean isClause(int at) {
        return CLAUSE.matcher(phrases.get(at)).matches();
    }

    /** Of what follows a lexeme, up to an end or a closing bracket. It ignores white space, so that a second pass decides the same. */
    private boolean isLong(int start, IntPredicate isEnd) {
        int length = 0;
        int depth = 0;
        for (int at = start + 1; at < lexemes.size() - 1 && length <= LONGEST_UNBROKEN; at++) {
            SqlLexeme lexeme = lexemes.get(at);
            if (depth == 0 && (lexeme.closes() || lexeme.isAnyOf(";") || isEnd.test(at))) {
                break;
            }
            if (phrases.get(at).startsWith("select")
                    || (at > start + 1 && !lexeme.comments().isEmpty())) {
                return true;
            }
            depth += lexeme.opens() ? 1 : lexeme.closes() ? -1 : 0;
            length += lexeme.text().length() + (lexeme.kind() == SqlLexeme.Kind.PUNCTUATION ? 0 : 1);
        }
        return length > LONGEST_UNBROKEN;
    }

    /** Returns whether the lexeme is one of a nested type's angle brackets, or lies between them. */
    private boolean followType(int at) {
        SqlLexeme lexeme = lexemes.get(at);
        boolean inType = openAngles > 0
                || (at > 0
                        && lexeme.isAnyOf("<")
                        && NESTED_TYPE.matcher(lexemes.get(at - 1).text()).matches());
        if (inType && lexeme.kind() == SqlLexeme.Kind.OPERATOR) {
            openAngles = Math.max(
                    0,
                    openAngles
                            + lexeme.text()
                                    .chars()
                                    .map(mark -> mark == '<' ? 1 : mark == '>' ? -1 : 0)
                                    .sum());
        }
        return inType;
    }

    /** Not beside a variable, whose value may be the rest of the operator. */
    private boolean isBinaryOperator(int at) {
        SqlLexeme operator = lexemes.get(at);
        if (at == 0 || operator.kind() != SqlLexeme.Kind.OPERATOR) {
            return false;
        }
        SqlLexeme before = lexemes.get(at - 1);
        SqlLexeme after = lexemes.get(at + 1);
        if (before.hasVariable() || after.hasVariable() || after.closes() || after.isAnyOf(",", ";")) {
            return false;
        }
        if (operator.isAnyOf("=", "==", "<>", "!=", "<", ">", "<=", ">=", "<=>", "||")) {
            return !before.opens();
        }
        boolean afterOperand = before.closes()
                || before.kind() == SqlLexeme.Kind.QUOTED
                || phrases.get(at - 1).equals("end")
                || (before.kind() == SqlLexeme.Kind.WORD
                        && phrases.get(at - 1).isEmpty()
                        && !before.text().endsWith("."));
        return operator.isAnyOf("+", "-", "*", "/")
                && afterOperand
                && !BEFORE_EXPONENT.matcher(before.text()).matches();
    }

    private boolean hasSpaceBefore(int at, boolean inType) {
        SqlLexeme before = lexemes.get(at - 1);
        SqlLexeme lexeme = lexemes.get(at);
        if (lexeme.isAnyOf(",", ";", ")", "]")) {
            return false;
        }
        if (!lexeme.comments().isEmpty()) {
            return true;
        }
        if (before.isAnyOf("(", "[")) {
            return false;
        }
        boolean afterKeyword =
                !phrases.get(at - 1).isEmpty() && !phrases.get(at - 1).endsWith("cast");
        return !lexeme.gap().isEmpty()
                || (before.isAnyOf(",") && !inType)
                || (afterKeyword && (lexeme.isAnyOf("(", "*") || lexeme.kind() == SqlLexeme.Kind.QUOTED))
                || (!phrases.get(at).isEmpty() && (before.closes() || before.kind() == SqlLexeme.Kind.QUOTED));
    }
}
