package forager.feature.pipeline;

import static java.util.stream.Collectors.joining;

import forager.core.sql.SqlDialect;
import forager.core.sql.SqlWord;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What a script does with tables and paths, as far as its words show. Names are in lower case, without their quotes.
 *
 * @param replaced those whose earlier rows it removes, each with its partition if it names one
 * @param added those that it adds rows to
 * @param mentioned the paths and the last parts of the names that it has before it has replaced them
 */
record TableUse(Set<String> replaced, Set<String> added, Set<String> mentioned) {
    private static final int LONGEST_VERB = 6;
    private static final Pattern REPLACES = Pattern.compile("(insert overwrite( local)?( table| directory)?"
            + "|overwrite into table|create( or replace)?( external| transactional| materialized)? (table|view)"
            + "|drop (table|view)( if exists)?|truncate( table)?|delete from|alter table|rename to|\\) to) ");
    private static final Pattern ADDS = Pattern.compile("(insert( or \\w+)?|merge) into( table)? ");

    static TableUse of(List<String> statements, SqlDialect dialect) {
        TableUse use = new TableUse(new HashSet<>(), new HashSet<>(), new HashSet<>());
        Set<String> own = new HashSet<>();
        for (String statement : statements) {
            List<SqlWord> words = SqlWord.in(statement, dialect);
            Set<String> replacedHere = new HashSet<>();
            int at = 0;
            while (at < words.size()) {
                at = use.read(words, at, own, replacedHere);
            }
            replacedHere.forEach(target -> own.add(lastPart(target)));
            use.replaced.addAll(replacedHere);
        }
        return use;
    }

    /** Returns where to read on. */
    private int read(List<SqlWord> words, int at, Set<String> own, Set<String> replacedHere) {
        String ahead = words.subList(at, Math.min(words.size(), at + LONGEST_VERB)).stream()
                .map(word -> (word.isQuoted() ? "'" : word.text()) + " ")
                .collect(joining());
        Matcher replaces = REPLACES.matcher(ahead);
        Matcher adds = ADDS.matcher(ahead);
        boolean replacing = replaces.lookingAt();
        if (!replacing && !adds.lookingAt()) {
            String name = lastPart(nameOf(words.get(at)));
            if (!own.contains(name)) {
                mentioned.add(name);
            }
            return at + 1;
        }
        String verb = (replacing ? replaces : adds).group().strip();
        int next = at + verb.split(" ", -1).length;
        StringBuilder target = new StringBuilder();
        while (next < words.size()
                && (target.isEmpty()
                        || target.charAt(target.length() - 1) == '.'
                        || words.get(next).text().startsWith("."))) {
            target.append(nameOf(words.get(next++)));
        }
        List<SqlWord> rest = words.subList(next, words.size());
        if (!replacing) {
            added.add(target.toString());
        } else if (removesEarlierRows(verb, target.toString(), rest)) {
            partition(rest).ifPresent(partition -> replacedHere.add(target + partition));
        }
        return next;
    }

    private static boolean removesEarlierRows(String verb, String target, List<SqlWord> rest) {
        return switch (verb) {
            case "delete from" -> rest.isEmpty();
            case "alter table" ->
                rest.size() > 1 && rest.get(0).is("set") && rest.get(1).is("location");
            // As in CREATE TABLE IF NOT EXISTS.
            default -> !target.equals("if");
        };
    }

    /** Empty if the rows decide which partitions are replaced. */
    private static Optional<String> partition(List<SqlWord> rest) {
        if (rest.isEmpty() || !rest.get(0).is("partition")) {
            return Optional.of("");
        }
        List<SqlWord> spec = rest.stream().takeWhile(word -> !word.is(")")).toList();
        long values = spec.stream().filter(word -> word.is("=")).count();
        return values > spec.stream().filter(word -> word.is(",")).count()
                ? Optional.of(spec.stream().map(SqlWord::text).collect(joining("", " ", ")")))
                : Optional.empty();
    }

    private static String nameOf(SqlWord word) {
        return word.text().toLowerCase(Locale.ROOT);
    }

    private static String lastPart(String target) {
        String name = target.split(" partition\\(", 2)[0];
        return name.contains("/") ? name.replaceFirst("/\\*?$", "") : name.substring(name.lastIndexOf('.') + 1);
    }

    /** Where this script leaves rows for another, and the next run of either would mix them up with its own. */
    Set<String> leftFor(TableUse reader) {
        Set<String> left = new TreeSet<>(added);
        left.retainAll(reader.replaced);
        left.addAll(replaced);
        left.removeIf(target -> !reader.mentioned.contains(lastPart(target)));
        return left;
    }

    boolean writes(String target) {
        return replaced.contains(target) || added.contains(target);
    }
}
