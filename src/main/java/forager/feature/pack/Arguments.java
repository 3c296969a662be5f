package forager.feature.pack;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import forager.core.sql.SqlDialect;
import java.time.Month;
import java.time.format.TextStyle;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A checked value for every parameter of a signature. */
public record Arguments(Signature signature, Map<String, String> values) {
    public String get(String name) {
        return requireNonNull(values.get(name), name);
    }

    public String database() {
        return get(Parameter.DATABASE);
    }

    /** The values that are not the defaults, with both ends of a range if either is. */
    public Map<String, String> changed() {
        Map<String, String> changed = new HashMap<>(values);
        changed.entrySet()
                .removeIf(value ->
                        value.getValue().equals(signature.get(value.getKey()).defaultValue()));
        for (Signature.Range range : signature.ranges()) {
            if (changed.containsKey(range.first()) || changed.containsKey(range.last())) {
                Stream.of(range.first(), range.last()).forEach(end -> changed.put(end, get(end)));
            }
        }
        return changed;
    }

    public Map<String, String> toSql(SqlDialect dialect) {
        Map<String, String> sql = new HashMap<>();
        signature
                .parameters()
                .forEach(parameter -> sql.put(parameter.name(), parameter.toSql(get(parameter.name()), dialect)));
        return sql;
    }

    /** "nyctaxidb · Jan–Mar · min trips 100" */
    public String describe() {
        List<String> parts = new ArrayList<>();
        for (Parameter parameter : signature.parameters()) {
            String name = parameter.name();
            Optional<Signature.Range> range = signature.ranges().stream()
                    .filter(each -> each.first().equals(name) || each.last().equals(name))
                    .findFirst();
            if (range.isEmpty()) {
                parts.add(name.equals(Parameter.DATABASE) ? get(name) : name.replace('_', ' ') + " " + readable(name));
            } else if (range.get().first().equals(name)) {
                parts.add(Stream.of(name, range.get().last())
                        .map(this::readable)
                        .distinct()
                        .collect(joining("–")));
            }
        }
        return String.join(" · ", parts);
    }

    private String readable(String name) {
        return signature.get(name).type() == Parameter.Type.MONTH
                ? Month.of(Integer.parseInt(get(name))).getDisplayName(TextStyle.SHORT, Locale.US)
                : get(name);
    }
}
