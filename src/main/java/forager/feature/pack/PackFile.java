package forager.feature.pack;

import forager.core.job.Failure;
import forager.core.sql.Script;
import forager.core.sql.SourcePosition;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A .hql file: leading {@code -- key: value} comments, then SQL. An indented comment continues the value above it. */
record PackFile(Path path, Map<String, List<Entry>> entries, String body, int bodyLine) {
    private static final Pattern ENTRY = Pattern.compile("--\\s?([a-z]+):\\s*(.*)");
    private static final Pattern CONTINUATION = Pattern.compile("--\\s{2,}(\\S.*)");
    private static final Pattern CULPRIT = Pattern.compile("\\$\\{[^}]*}|@\\w+|(?<=\")[^\"]+(?=\")");

    record Entry(String value, int line) {}

    /** What is wrong on one line of a file. */
    static final class InvalidPackFile extends Failure {
        InvalidPackFile(Path file, int line, String message, @Nullable Throwable cause) {
            super(file + ", line " + line + ": " + message, cause);
        }
    }

    /** Reads a file into a value. Whatever is wrong with it is reported with the file and the line. */
    static <T> T read(Path path, Set<String> keys, Function<PackFile, T> meaning) throws IOException {
        PackFile file = parse(path, Script.read(path), keys);
        try {
            return meaning.apply(file);
        } catch (InvalidPackFile e) {
            throw e;
        } catch (Failure e) {
            throw new InvalidPackFile(path, file.lineInBody(e.getMessage()), e.getMessage(), e);
        }
    }

    /** Of the parameter, fragment or quoted text that a message about the SQL names; or else where the SQL starts. */
    private int lineInBody(String message) {
        String lower = body.toLowerCase(Locale.ROOT);
        return CULPRIT.matcher(message.toLowerCase(Locale.ROOT))
                .results()
                .mapToInt(culprit -> lower.indexOf(culprit.group()))
                .filter(at -> at >= 0)
                .map(at -> bodyLine + SourcePosition.of(lower, at).line() - 1)
                .findFirst()
                .orElse(bodyLine);
    }

    static PackFile parse(Path path, String text, Set<String> keys) {
        Map<String, List<Entry>> entries = new HashMap<>();
        List<String> lines = text.lines().toList();
        List<Entry> latest = null;
        int at = 0;
        for (; at < lines.size() && (lines.get(at).isBlank() || lines.get(at).startsWith("--")); at++) {
            Matcher entry = ENTRY.matcher(lines.get(at));
            Matcher continuation = CONTINUATION.matcher(lines.get(at));
            if (entry.matches()) {
                if (!keys.contains(entry.group(1))) {
                    throw new InvalidPackFile(
                            path,
                            at + 1,
                            "\"" + entry.group(1) + ":\" means nothing here. Use "
                                    + String.join(", ", new TreeSet<>(keys)) + ".",
                            null);
                }
                latest = entries.computeIfAbsent(entry.group(1), key -> new ArrayList<>());
                latest.add(new Entry(entry.group(2).strip(), at + 1));
            } else if (continuation.matches() && latest != null) {
                Entry begun = latest.remove(latest.size() - 1);
                latest.add(new Entry(begun.value() + " " + continuation.group(1).strip(), begun.line()));
            } else {
                latest = null;
            }
        }
        return new PackFile(
                path,
                entries,
                String.join("\n", lines.subList(at, lines.size())),
                Math.max(1, Math.min(at + 1, lines.size())));
    }

    String name() {
        return String.valueOf(path.getFileName()).replaceFirst("\\.hql$", "");
    }

    /** The meaning of each of a key's values. A failure to find it is placed on that value's line. */
    <T> List<T> all(String key, Function<String, T> meaning) {
        List<T> all = new ArrayList<>();
        for (Entry entry : entries.getOrDefault(key, List.of())) {
            try {
                all.add(meaning.apply(entry.value()));
            } catch (Failure e) {
                throw new InvalidPackFile(path, entry.line(), e.getMessage(), e);
            }
        }
        return all;
    }

    List<String> all(String key) {
        return all(key, Function.identity());
    }

    <T> Optional<T> optional(String key, Function<String, T> meaning) {
        return all(key, meaning).stream().findFirst();
    }

    Optional<String> optional(String key) {
        return optional(key, Function.identity());
    }

    <T> T required(String key, Function<String, T> meaning) {
        return optional(key, meaning).orElseThrow(() -> lacks("-- " + key + ": …"));
    }

    String required(String key) {
        return required(key, Function.identity());
    }

    InvalidPackFile lacks(String comment) {
        return new InvalidPackFile(path, 1, "It needs a leading comment such as \"" + comment + "\".", null);
    }

    /** Values separated by commas. */
    <T> List<T> list(String key, Function<String, T> meaning) {
        Function<String, List<T>> items = value ->
                Stream.of(value.split(",", -1)).map(String::strip).map(meaning).toList();
        return all(key, items).stream().flatMap(List::stream).toList();
    }

    /** @param words separated by | */
    Optional<String> oneOf(String key, String words, String example) {
        return optional(
                key, word -> match(Pattern.compile(words), word, example).group());
    }

    List<String> list(String key) {
        return list(key, Function.identity());
    }

    /** Fails with the expected form unless a declaration matches its pattern. */
    static Matcher match(Pattern pattern, String text, String example) {
        Matcher matcher = pattern.matcher(text);
        if (!matcher.matches()) {
            throw new Failure("Cannot read \"" + text + "\". Write it like \"" + example + "\".");
        }
        return matcher;
    }
}
