package forager.feature.pack;

import static forager.engine.Dialects.HIVE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import forager.core.data.Column;
import forager.core.job.Failure;
import forager.core.sql.Script;
import forager.core.sql.SourcePosition;
import forager.core.sql.SqlDialect;
import forager.engine.Dialects;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Named pieces of SQL with one definition for each warehouse, or one for all. A query calls one as {@code @name(…)}. */
public record Fragments(Map<String, Fragment> byName) {
    public static final Fragments NONE = new Fragments(Map.of());

    /** The pattern of a dialect's name in a pack. */
    static final String DIALECTS =
            Dialects.ALL.stream().map(SqlDialect::packName).collect(joining("|"));

    private static final Pattern MARKER = Pattern.compile("(?m)^--\\s*(fragment|" + DIALECTS + "):(.*)$");
    private static final Pattern HEAD = Pattern.compile("(\\w+)\\(([\\w\\s,]*)\\)");

    public record Fragment(List<String> parameters, Map<SqlDialect, String> bodies) {}

    /** A query that ships beside one of Forager's own classes. */
    public Template beside(Class<?> owner, String name) {
        try (InputStream in = requireNonNull(owner.getResourceAsStream(name), name)) {
            return new Template(new String(in.readAllBytes(), UTF_8), this);
        } catch (IOException e) {
            throw Failure.from(e);
        }
    }

    /** A column's values as text that is the same on every warehouse, but for doubles and nested values. */
    public String text(Column column, SqlDialect dialect) {
        String name = dialect.quoteIdentifier(column.name());
        return switch (column.kind()) {
            case NESTED -> "cast(NULL AS string)";
            case BINARY -> "hex(" + name + ")";
            case BOOLEAN -> "lower(cast(" + name + " AS string))";
            case DECIMAL -> call("decimal_text", dialect, name);
            default -> "cast(" + name + " AS string)";
        };
    }

    /** One fragment, applied to finished SQL. */
    public String call(String name, SqlDialect dialect, String... arguments) {
        Map<String, String> values = new LinkedHashMap<>();
        for (String argument : arguments) {
            values.put("argument" + values.size(), argument);
        }
        return new Template(
                        values.keySet().stream()
                                .map(key -> "${" + key + "}")
                                .collect(joining(", ", "@" + name + "(", ")")),
                        this)
                .render(dialect, values);
    }

    /** These fragments and those of a file, which win. */
    Fragments with(Path file) throws IOException {
        if (!Files.exists(file)) {
            return this;
        }
        String text = Script.read(file);
        List<MatchResult> markers = MARKER.matcher(text).results().toList();
        Map<String, Fragment> all = new HashMap<>(byName);
        Fragment current = null;
        Set<SqlDialect> named = new HashSet<>();
        for (int i = 0; i < markers.size(); i++) {
            MatchResult marker = markers.get(i);
            String body = text.substring(
                    marker.end(), i + 1 < markers.size() ? markers.get(i + 1).start() : text.length());
            Matcher head = HEAD.matcher(marker.group(2).strip());
            if (marker.group(1).equals("fragment") && head.matches()) {
                List<String> parameters = head.group(2).isBlank()
                        ? List.of()
                        : List.of(head.group(2).strip().split("\\s*,\\s*", -1));
                current = new Fragment(parameters, new HashMap<>());
                all.put(head.group(1), current);
                named.clear();
                define(current, body, Dialects.ALL);
            } else if (current != null && !marker.group(1).equals("fragment")) {
                List<SqlDialect> dialects = dialectsNamed(marker.group(1));
                named.remove(dialects.get(0));
                define(
                        current,
                        marker.group(2) + body,
                        dialects.stream()
                                .filter(dialect -> !named.contains(dialect))
                                .toList());
                named.add(dialects.get(0));
            } else {
                throw new PackFile.InvalidPackFile(
                        file,
                        SourcePosition.of(text, marker.start()).line(),
                        "A fragment starts like \"-- fragment: weekday(time)\", not \"" + marker.group() + "\".",
                        null);
            }
        }
        return new Fragments(all);
    }

    /** What is written for Hive serves Spark too, unless Spark has a definition of its own. */
    static List<SqlDialect> dialectsNamed(String packName) {
        if (packName.equals(HIVE.packName())) {
            return List.of(HIVE, Dialects.SPARK);
        }
        return Dialects.ALL.stream()
                .filter(dialect -> dialect.packName().equals(packName))
                .toList();
    }

    private static void define(Fragment fragment, String body, List<SqlDialect> dialects) {
        for (SqlDialect dialect : dialects) {
            Script.split(body, dialect).stream()
                    .findFirst()
                    .ifPresent(sql -> fragment.bodies().put(dialect, sql.sql()));
        }
    }
}
