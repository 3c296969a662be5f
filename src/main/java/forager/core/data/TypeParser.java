package forager.core.data;

import forager.core.job.Failure;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads {@code struct<a:array<int>>} and {@code STRUCT(a INTEGER[])} alike. */
final class TypeParser {
    private static final int DEEPEST = 50;
    private static final Pattern OPENING = Pattern.compile("(?i)\\s*(array|map|struct|uniontype)[<(]");
    private static final Pattern LIST_SUFFIX = Pattern.compile("\\[\\d*]");
    private static final Pattern HIVE_NAME = Pattern.compile("\\s*(?:`((?:[^`]|``)*+)`|([^:]+)):");
    private static final Pattern LOCAL_NAME = Pattern.compile("\\s*(?:\"((?:[^\"]|\"\")*+)\"|([^\\s\"(),]+)) ");

    private final String text;
    private int at;

    TypeParser(String text) {
        this.text = text;
    }

    DataType whole() {
        return type(0);
    }

    private DataType type(int depth) {
        if (depth > DEEPEST) {
            throw new Failure("Values may be nested at most " + DEEPEST + " deep.");
        }
        Optional<MatchResult> opening = take(OPENING);
        DataType type = opening.isEmpty() ? scalar() : nested(opening.get(), depth + 1);
        for (int lists = depth; take(LIST_SUFFIX).isPresent(); lists++) {
            if (lists >= DEEPEST) {
                throw new Failure("Values may be nested at most " + DEEPEST + " deep.");
            }
            type = new DataType.ListOf(type);
        }
        return type;
    }

    private DataType nested(MatchResult opening, int depth) {
        String kind = opening.group(1).toLowerCase(Locale.ROOT);
        boolean hive = opening.group().endsWith("<");
        List<DataType.Field> inside = new ArrayList<>();
        do {
            Optional<MatchResult> name = kind.equals("struct") ? take(hive ? HIVE_NAME : LOCAL_NAME) : Optional.empty();
            inside.add(new DataType.Field(
                    name.map(found -> unquoted(found, hive ? "`" : "\"")).orElse("_" + (inside.size() + 1)),
                    type(depth)));
        } while (at < text.length() && text.charAt(at++) == ',');
        return switch (kind) {
            case "array" -> new DataType.ListOf(inside.get(0).type());
            case "map" ->
                new DataType.MapOf(
                        inside.get(0).type(), inside.get(inside.size() - 1).type());
            case "uniontype" ->
                new DataType.UnionOf(inside.stream().map(DataType.Field::type).toList());
            default -> new DataType.StructOf(inside);
        };
    }

    private static String unquoted(MatchResult name, String quote) {
        return name.group(1) == null ? name.group(2) : name.group(1).replace(quote + quote, quote);
    }

    /** Runs to the end of the enclosing type's part, over any brackets and quotes of its own. */
    private DataType scalar() {
        int start = at;
        int depth = 0;
        boolean quoted = false;
        for (; at < text.length(); at++) {
            char character = text.charAt(at);
            quoted ^= character == '\'';
            if (!quoted) {
                if (depth == 0 && ",>)[".indexOf(character) >= 0) {
                    break;
                }
                depth += "(<".indexOf(character) >= 0 ? 1 : ")>".indexOf(character) >= 0 ? -1 : 0;
            }
        }
        return new DataType.Scalar(text.substring(start, at).strip());
    }

    private Optional<MatchResult> take(Pattern pattern) {
        Matcher matcher = pattern.matcher(text).region(at, text.length());
        if (!matcher.lookingAt()) {
            return Optional.empty();
        }
        at = matcher.end();
        return Optional.of(matcher);
    }
}
