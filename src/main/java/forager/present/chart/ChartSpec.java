package forager.present.chart;

import static java.util.stream.Collectors.joining;

import forager.core.data.Column;
import forager.core.job.Failure;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Which columns a chart draws, written as {@code bar x=month y=trips,fares}.
 *
 * @param x for a ranking, the columns that together name a row
 * @param y empty for a histogram, and for bars that count rows
 * @param by for bars, lines and points, the column whose values become series; for a heat or density map, the column that
 *     colours it, without which a heat map counts rows
 */
public record ChartSpec(Kind kind, List<String> x, List<String> y, Optional<String> by, boolean diagonal) {
    /** A new kind is added here. The compiler then asks for its columns below, its drawing in {@link Charts}, and its {@link ChartGuess}. */
    public enum Kind {
        BAR,
        STACKED,
        /** Stacked bars that each add up to 100%. */
        SHARES,
        LINE,
        HISTOGRAM,
        SCATTER,
        /** Horizontal bars for the first rows. */
        RANKING,
        /** A grid of categories. */
        HEATMAP,
        /** A grid of numeric bins, each named by its lower edge, coloured on a log scale. */
        DENSITY;

        public boolean needsY() {
            return switch (this) {
                case BAR, STACKED, SHARES, HISTOGRAM -> false;
                case LINE, SCATTER, RANKING, HEATMAP, DENSITY -> true;
            };
        }
    }

    private static final String NAME = "\\w+|`(?:[^`]|``)++`";
    private static final Pattern SETTING =
            Pattern.compile("(x|y|by)=((?:%1$s)(?:,(?:%1$s))*)(?=\\s|$)|\\S+".formatted(NAME));

    public ChartSpec {
        boolean needsY = kind.needsY();
        if (x.isEmpty() || (needsY && y.isEmpty()) || (kind == Kind.DENSITY && by.isEmpty())) {
            throw new Failure("A " + kind.name().toLowerCase(Locale.ROOT) + " chart needs "
                    + (kind == Kind.DENSITY ? "x=, y= and by=." : needsY ? "x= and y=." : "x=."));
        }
    }

    ChartSpec(Kind kind, List<String> x, List<String> y, Optional<String> by) {
        this(kind, x, y, by, /* diagonal= */ false);
    }

    public static ChartSpec parse(String text) {
        String[] words = text.strip().split("\\s+", 2);
        Kind kind = Arrays.stream(Kind.values())
                .filter(each -> each.name().equalsIgnoreCase(words[0]))
                .findFirst()
                .orElseThrow(() -> new Failure("There is no chart called " + words[0] + ". Use one of "
                        + Arrays.toString(Kind.values()).toLowerCase(Locale.ROOT) + "."));
        Map<String, List<String>> settings = new HashMap<>();
        SETTING.matcher(words.length == 2 ? words[1] : "").results().forEach(setting -> {
            if (setting.group(1) != null) {
                settings.put(setting.group(1), names(setting.group(2)));
            } else if (setting.group().equals("diagonal")) {
                settings.put(setting.group(), List.of());
            } else {
                throw new Failure("A chart takes x=, y=, by= and diagonal, but not " + setting.group() + ".");
            }
        });
        List<String> x = settings.getOrDefault("x", List.of());
        List<String> y = settings.getOrDefault("y", List.of());
        Optional<String> by = settings.getOrDefault("by", List.of()).stream().findFirst();
        return new ChartSpec(kind, x, y, by, settings.containsKey("diagonal"));
    }

    private static List<String> names(String list) {
        return Pattern.compile(NAME)
                .matcher(list)
                .results()
                .map(name -> name.group().replaceAll("^`|`$", "").replace("``", "`"))
                .toList();
    }

    /** Whether rows with these columns have all that it reads, each of a type that this kind can draw there. */
    public boolean canDraw(List<Column> result) {
        Predicate<String> isNumber = name -> Column.find(result, name)
                .filter(column -> column.kind().isNumber())
                .isPresent();
        Predicate<String> isAxis = isNumber.or(name -> Column.find(result, name)
                .filter(column -> column.kind().isTime())
                .isPresent());
        return columns().stream().allMatch(name -> Column.find(result, name).isPresent())
                && switch (kind) {
                    case BAR, STACKED, SHARES, LINE, RANKING -> y.stream().allMatch(isNumber);
                    case HISTOGRAM -> isAxis.test(x.get(0));
                    case SCATTER -> isAxis.test(x.get(0)) && y.stream().allMatch(isNumber);
                    case HEATMAP -> by.stream().allMatch(isNumber);
                    case DENSITY -> columns().stream().allMatch(isNumber);
                };
    }

    /** Each of the columns that it reads, once. */
    public List<String> columns() {
        return Stream.of(x, y, by.stream().toList())
                .flatMap(List::stream)
                .distinct()
                .toList();
    }

    /** As {@link #parse} reads it. */
    @Override
    public String toString() {
        return kind.name().toLowerCase(Locale.ROOT)
                + setting("x", x)
                + setting("y", y)
                + setting("by", by.stream().toList())
                + (diagonal ? " diagonal" : "");
    }

    private static String setting(String key, List<String> names) {
        Stream<String> quoted =
                names.stream().map(name -> name.matches("\\w+") ? name : "`" + name.replace("`", "``") + "`");
        return names.isEmpty() ? "" : " " + key + "=" + quoted.collect(joining(","));
    }
}
