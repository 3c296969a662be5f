package forager.feature.pack;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import forager.core.job.BadRequest;
import forager.core.job.Failure;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The parameters that a query takes. A range is two of them that bound something from below and above. */
public record Signature(List<Parameter> parameters, List<Range> ranges) {
    static final Signature EMPTY = new Signature(List.of(), List.of());

    private static final Pattern DEFAULT = Pattern.compile("(\\w+)\\s*=\\s*(.*)");
    private static final Pattern RANGE = Pattern.compile("(\\w+)\\s*\\.\\.\\s*(\\w+)");

    public record Range(String first, String last) {}

    /** These parameters, with the file's own added and its defaults applied. */
    Signature extendedBy(PackFile file) {
        Map<String, Parameter> byName = new LinkedHashMap<>();
        Stream.concat(parameters.stream(), file.all("param", Parameter::parse).stream())
                .forEach(parameter -> byName.put(parameter.name(), parameter));
        Signature declared = new Signature(List.copyOf(byName.values()), ranges);
        file.all("default", declared::withDefault).forEach(parameter -> byName.put(parameter.name(), parameter));
        return new Signature(
                List.copyOf(byName.values()),
                Stream.concat(ranges.stream(), file.all("range", declared::range).stream())
                        .toList());
    }

    private Parameter withDefault(String line) {
        Matcher parts = PackFile.match(DEFAULT, line, "last_month = 3");
        return get(parts.group(1)).withDefault(parts.group(2));
    }

    private Range range(String line) {
        Matcher parts = PackFile.match(RANGE, line, "first_month..last_month");
        Parameter.Type type = get(parts.group(1)).type();
        if (type != get(parts.group(2)).type()
                || EnumSet.of(Parameter.Type.DATABASE, Parameter.Type.TEXT, Parameter.Type.CHOICE)
                        .contains(type)) {
            throw new Failure("A range needs two numbers, months or dates.");
        }
        return new Range(parts.group(1), parts.group(2));
    }

    /** Every parameter of any of the signatures, as the first that has it declares it. */
    static Signature union(List<Signature> signatures) {
        Map<String, Parameter> byName = new LinkedHashMap<>();
        signatures.stream()
                .flatMap(each -> each.parameters.stream())
                .forEach(parameter -> byName.putIfAbsent(parameter.name(), parameter));
        return new Signature(
                List.copyOf(byName.values()),
                signatures.stream()
                        .flatMap(each -> each.ranges.stream())
                        .distinct()
                        .toList());
    }

    public Signature onlyDatabase() {
        return new Signature(List.of(get(Parameter.DATABASE)), List.of());
    }

    public boolean has(String name) {
        return parameters.stream().anyMatch(parameter -> parameter.name().equals(name));
    }

    public Parameter get(String name) {
        return parameters.stream()
                .filter(parameter -> parameter.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new BadRequest("There is no parameter " + name + ". Use "
                        + parameters.stream().map(Parameter::name).collect(joining(", ")) + "."));
    }

    /** Checks the given values and fills in defaults. If only one end of a range is given, the other gives way to it. */
    public Arguments bind(Map<String, String> given) {
        Map<String, String> values = new LinkedHashMap<>();
        parameters.forEach(parameter -> values.put(parameter.name(), parameter.defaultValue()));
        given.forEach((name, value) -> values.put(name, get(name).check(value)));
        for (Range range : ranges) {
            String first = requireNonNull(values.get(range.first()));
            String last = requireNonNull(values.get(range.last()));
            if (get(range.first()).compare(first, last) > 0) {
                if (!given.containsKey(range.last())) {
                    values.put(range.last(), first);
                } else if (!given.containsKey(range.first())) {
                    values.put(range.first(), last);
                } else {
                    throw new BadRequest(
                            range.first() + " (" + first + ") comes after " + range.last() + " (" + last + ").");
                }
            }
        }
        return new Arguments(this, values);
    }

    /** For values meant for several queries at once. */
    public Arguments bindKnown(Map<String, String> given) {
        Map<String, String> known = new HashMap<>(given);
        known.keySet().removeIf(name -> !has(name));
        return bind(known);
    }
}
