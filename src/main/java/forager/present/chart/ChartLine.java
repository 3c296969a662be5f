package forager.present.chart;

import static java.util.stream.Collectors.joining;

import forager.core.job.Failure;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads and writes a {@link ChartSpec} as a pack holds it. */
final class ChartLine {
    private static final String NAME = "\\w+|`(?:[^`]|``)++`";
    private static final Pattern SETTING = Pattern.compile(("(?:(?<role>x|y|by|per)=(?<names>(?:%1$s)(?:,(?:%1$s))*)"
                    + "|(?<key>measure|format|title)=(?<value>\"(?:[^\"]|\"\")*+\"|[^\\s\"]+))(?=\\s|$)|\\S+")
            .formatted(NAME));

    private ChartLine() {}

    static ChartSpec parse(String text) {
        String[] words = text.strip().split("\\s+", 2);
        ChartSpec.Kind kind = Arrays.stream(ChartSpec.Kind.values())
                .filter(each -> each.name().equalsIgnoreCase(words[0]))
                .findFirst()
                .orElseThrow(() -> new Failure("There is no chart called " + words[0] + ". Use one of "
                        + Arrays.toString(ChartSpec.Kind.values()).toLowerCase(Locale.ROOT) + "."));
        Map<String, List<String>> columns = new HashMap<>();
        Map<String, String> options = new HashMap<>();
        boolean diagonal = false;
        Matcher setting = SETTING.matcher(words.length == 2 ? words[1] : "");
        while (setting.find()) {
            if (setting.group("role") != null) {
                columns.put(setting.group("role"), names(setting.group("names")));
            } else if (setting.group("key") != null) {
                options.put(setting.group("key"), unquoted(setting.group("value"), "\""));
            } else if (setting.group().equals("diagonal")) {
                diagonal = true;
            } else {
                throw new Failure(
                        "A chart takes x=, y=, by=, measure=, per=, format=, title=\"…\" and diagonal, but not "
                                + setting.group() + ".");
            }
        }
        Statistic statistic =
                options.containsKey("measure") ? Statistic.parse(options.get("measure")) : Statistic.AUTOMATIC;
        return new ChartSpec(
                kind,
                columns.getOrDefault("x", List.of()),
                columns.getOrDefault("y", List.of()),
                columns.getOrDefault("by", List.of()).stream().findFirst(),
                diagonal,
                new ChartMeasure(
                        statistic,
                        columns.getOrDefault("per", List.of()).stream().findFirst()),
                new ChartStyle(
                        options.getOrDefault("title", ""),
                        NumberStyle.parse(options.getOrDefault("format", NumberStyle.AUTOMATIC.word()))));
    }

    private static List<String> names(String list) {
        return Pattern.compile(NAME)
                .matcher(list)
                .results()
                .map(name -> unquoted(name.group(), "`"))
                .toList();
    }

    private static String unquoted(String text, String quote) {
        return text.startsWith(quote) ? text.substring(1, text.length() - 1).replace(quote + quote, quote) : text;
    }

    static String write(ChartSpec spec) {
        ChartStyle style = spec.style();
        return spec.kind().word()
                + setting("x", spec.x())
                + setting("y", spec.y())
                + setting("by", spec.by().stream().toList())
                + (spec.diagonal() ? " diagonal" : "")
                + (spec.measure().isAutomatic()
                        ? ""
                        : " measure=" + spec.measure().statistic().word())
                + setting("per", spec.measure().per().stream().toList())
                + (style.numbers() == NumberStyle.AUTOMATIC
                        ? ""
                        : " format=" + style.numbers().word())
                + (style.title().isEmpty() ? "" : " title=" + quoted(style.title(), "\""));
    }

    private static String setting(String key, List<String> names) {
        Stream<String> quoted = names.stream().map(name -> name.matches("\\w+") ? name : quoted(name, "`"));
        return names.isEmpty() ? "" : " " + key + "=" + quoted.collect(joining(","));
    }

    private static String quoted(String text, String quote) {
        return quote + text.replace(quote, quote + quote) + quote;
    }
}
