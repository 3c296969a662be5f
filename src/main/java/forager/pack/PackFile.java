package forager.pack;

import forager.job.Failure;
import forager.script.Script;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A .hql file: leading {@code -- key: value} comments, then SQL. An indented comment continues the value above it. */
record PackFile(Path path, Map<String, List<String>> entries, String body) {
    private static final Pattern ENTRY = Pattern.compile("--\\s?([a-z]+):\\s*(.*)");
    private static final Pattern CONTINUATION = Pattern.compile("--\\s{2,}(\\S.*)");

    /** Reads a file into a value. Whatever is wrong with it is reported under the file's name. */
    static <T> T read(Path path, Set<String> keys, Function<PackFile, T> meaning) throws IOException {
        String text = Script.read(path);
        try {
            return meaning.apply(parse(path, text, keys));
        } catch (Failure e) {
            throw new Failure(path + ": " + e.getMessage(), e);
        }
    }

    static PackFile parse(Path path, String text, Set<String> keys) {
        Map<String, List<String>> entries = new HashMap<>();
        List<String> lines = text.lines().toList();
        List<String> latest = null;
        int at = 0;
        for (; at < lines.size() && (lines.get(at).isBlank() || lines.get(at).startsWith("--")); at++) {
            Matcher entry = ENTRY.matcher(lines.get(at));
            Matcher continuation = CONTINUATION.matcher(lines.get(at));
            if (entry.matches()) {
                if (!keys.contains(entry.group(1))) {
                    throw new Failure("\"" + entry.group(1) + ":\" means nothing here. Use "
                            + String.join(", ", new TreeSet<>(keys)) + ".");
                }
                latest = entries.computeIfAbsent(entry.group(1), key -> new ArrayList<>());
                latest.add(entry.group(2).strip());
            } else if (continuation.matches() && latest != null) {
                latest.add(latest.remove(latest.size() - 1) + " "
                        + continuation.group(1).strip());
            } else {
                latest = null;
            }
        }
        return new PackFile(path, entries, String.join("\n", lines.subList(at, lines.size())));
    }

    String name() {
        return String.valueOf(path.getFileName()).replaceFirst("\\.hql$", "");
    }

    List<String> all(String key) {
        return entries.getOrDefault(key, List.of());
    }

    Optional<String> optional(String key) {
        return all(key).stream().findFirst();
    }

    String required(String key) {
        return optional(key).orElseThrow(() -> new Failure("It needs a leading comment \"-- " + key + ": …\"."));
    }

    /** Values separated by commas. */
    List<String> list(String key) {
        return all(key).stream()
                .flatMap(value -> Arrays.stream(value.split(",", -1)))
                .map(String::strip)
                .toList();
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
