package forager.core.sql;

import static java.util.stream.Collectors.joining;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds the words of a statement that act as keywords. Most keywords can also be names, and a name's case shows in a result.
 * So a word counts only where the words around it leave no doubt.
 */
final class SqlKeywords {
    /** Stands for each word of a phrase after its first. */
    static final String CONTINUED = "…";

    static final String JOIN =
            "(natural |asof )?((left|right|full)( outer| semi| anti)? |(inner|cross|semi|anti|positional) )?join";

    private static final int LONGEST_PHRASE = 9;
    private static final String OBJECT =
            "( temp| temporary| external| materialized)*( table| view| database| schema| function| macro| index)";

    private static final Pattern FIRST = phrases(
            "create( or replace)?" + OBJECT + "( if not exists)?|(drop|alter|truncate)" + OBJECT
                    + "( if exists)?|create|drop|alter|truncate|update|explain( analyze| extended| formatted)?|delete from|merge into");
    private static final Pattern ANYWHERE = phrases(
            "select( distinct( on(?= \\())?)?|from|where|(group|order|sort|cluster|distribute|partition) by"
                    + "|insert( or replace| or ignore)? (into|overwrite)( table)?|update set|lateral view( outer)?|grouping sets(?= \\()"
                    + "|with recursive(?! as)|with(?= \\S+ (as|\\() )|(cast|try_cast|exists)(?= \\()|interval(?= ['\\d])|case|not|null|true|false|distinct");
    private static final Pattern IN_DEFINITION = phrases(
            "(partitioned|clustered|sorted) by|row format( delimited| serde)|stored (as|by)"
                    + "|(fields|lines) terminated by|(location|comment)(?= ')|(tblproperties|partition)(?= \\()|primary key|rename to|add columns?|as");
    /** An alias is followed by a comma, a closing bracket or the next clause, and these keywords never are. */
    private static final Pattern AFTER_OPERAND = phrases(
            "(union|intersect|except)( all| distinct)?( by name)?|is( not)? distinct from|as|"
                    + "(" + JOIN
                    + "|and|or|having|qualify|on|using|in|is|like|ilike|rlike|regexp|between|over|then|returning|when( not)? matched"
                    + ")(?! ([,);]|from|where|group|order|limit|union|intersect|except) | $)"
                    + "|(limit|offset)(?= [\\d$])|window(?= \\S+ as )|(values|partition|tablesample)(?= \\()|filter(?= \\( where )|with (rollup|cube)");

    private static final Pattern VALUES = phrases("values(?= \\()");
    private static final Pattern IN_CASE = phrases("when|else|end");
    private static final Pattern AFTER_SORT_KEY =
            phrases("asc|desc|nulls (first|last)|(rows|range)(?= (between|unbounded|\\d+) )|preceding|following");
    private static final Pattern FRAME_EDGE = phrases("unbounded (preceding|following)|current row");

    private static final Pattern STARTS_QUERY =
            Pattern.compile("select.*|from|where|values|update|insert .*|delete from|merge into");
    private static final Pattern ENDS_OPERAND = Pattern.compile(
            "null|true|false|end|asc|desc|nulls .*|not|all|.*(preceding|following)|current row|rows|range|with (rollup|cube)|when.* matched");

    /** What is known inside one pair of brackets. */
    private static final class Level {
        boolean inQuery;
        boolean sorting;
        int openCases;
    }

    private final List<SqlLexeme> lexemes;
    private final List<String> found = new ArrayList<>();
    private final Deque<Level> levels = new ArrayDeque<>(List.of(new Level()));
    /** The phrase that ends just before the next lexeme, or empty. */
    private String previous = "";

    private SqlKeywords(List<SqlLexeme> lexemes) {
        this.lexemes = lexemes;
    }

    /** For each lexeme: the phrase that it starts, in lower case; or {@link #CONTINUED}; or nothing, if it is no keyword. */
    static List<String> in(List<SqlLexeme> lexemes) {
        SqlKeywords keywords = new SqlKeywords(lexemes);
        while (keywords.found.size() < lexemes.size()) {
            keywords.readNext();
        }
        return keywords.found;
    }

    private static Pattern phrases(String alternatives) {
        return Pattern.compile("(?:" + alternatives + ")(?= )");
    }

    private void readNext() {
        int at = found.size();
        SqlLexeme lexeme = lexemes.get(at);
        String phrase = lexeme.kind() == SqlLexeme.Kind.WORD && !isName(at) ? phraseAt(at) : "";
        found.add(phrase);
        phrase.chars().filter(character -> character == ' ').forEach(space -> found.add(CONTINUED));
        Level level = levels.getFirst();
        if (lexeme.opens()) {
            Level inner = new Level();
            inner.inQuery = level.inQuery;
            inner.sorting = previous.equals("over");
            levels.push(inner);
        } else if (lexeme.closes() && levels.size() > 1) {
            levels.pop();
        } else if (!phrase.isEmpty()) {
            boolean startsQuery = STARTS_QUERY.matcher(phrase).matches();
            level.inQuery |= startsQuery;
            level.sorting = phrase.equals("order by") || phrase.equals("sort by") || (level.sorting && !startsQuery);
            level.openCases += phrase.equals("case") ? 1 : phrase.equals("end") ? -1 : 0;
        }
        previous = phrase;
    }

    /** Even a reserved word is a name after AS, beside a dot, and as the key of a struct or an argument. */
    private boolean isName(int at) {
        SqlLexeme next = lexemes.get(at + 1);
        return (previous.equals("as") && (levels.getFirst().inQuery || levels.size() > 1))
                || (at > 0 && lexemes.get(at - 1).text().endsWith("."))
                || (next.text().startsWith(".") && !next.text().matches("\\.\\d.*"))
                || next.isAnyOf("=>")
                || (next.text().startsWith(":") && !next.text().startsWith("::"));
    }

    private String phraseAt(int at) {
        Level level = levels.getFirst();
        String ahead = lexemes.subList(at, Math.min(at + LONGEST_PHRASE, lexemes.size() - 1)).stream()
                .map(lexeme -> lexeme.kind() == SqlLexeme.Kind.QUOTED ? "'" : lowerAscii(lexeme.text()))
                .collect(joining(" ", "", " "));
        boolean afterOperand = at > 0 && endsOperand(lexemes.get(at - 1));
        List<Pattern> possible = new ArrayList<>();
        if (at == 0 || previous.startsWith("explain")) {
            possible.add(FIRST);
        }
        possible.add(ANYWHERE);
        if (afterOperand && !level.inQuery) {
            possible.add(IN_DEFINITION);
        }
        if (afterOperand && level.inQuery) {
            possible.add(AFTER_OPERAND);
        }
        if (at == 0 || previous.equals("as") || lexemes.get(at - 1).isAnyOf("(")) {
            possible.add(VALUES);
        }
        if (level.openCases > 0 && (afterOperand || previous.equals("case"))) {
            possible.add(IN_CASE);
        }
        if (level.sorting) {
            possible.add(FRAME_EDGE);
        }
        if (level.sorting && afterOperand) {
            possible.add(AFTER_SORT_KEY);
        }
        if ((previous.endsWith(" by") && ahead.startsWith("all "))
                || (afterOperand && levels.size() == 1 && found.get(0).equals("update") && ahead.startsWith("set "))) {
            return ahead.substring(0, ahead.indexOf(' '));
        }
        return possible.stream()
                .map(pattern -> pattern.matcher(ahead))
                .filter(Matcher::lookingAt)
                .map(Matcher::group)
                .findFirst()
                .orElse("");
    }

    private boolean endsOperand(SqlLexeme before) {
        if (!previous.isEmpty()) {
            return ENDS_OPERAND.matcher(previous).matches();
        }
        return before.kind() == SqlLexeme.Kind.WORD
                || before.kind() == SqlLexeme.Kind.QUOTED
                || before.closes()
                || before.isAnyOf("*", "%");
    }

    /** The Kelvin sign would otherwise become a k. */
    private static String lowerAscii(String word) {
        return word.chars().allMatch(character -> character < 128) ? word.toLowerCase(Locale.ROOT) : word;
    }
}
