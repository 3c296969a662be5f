package forager.chart;

import forager.job.Failure;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/**
 * Which columns a chart draws, written as {@code bar x=month y=trips,fares}.
 *
 * @param x for a ranking, the columns that together name a row
 * @param by for bars, the column whose values become series; for a heat or density map, the column that colours it
 */
public record ChartSpec(Kind kind, List<String> x, List<String> y, Optional<String> by, boolean diagonal) {
    public enum Kind {
        BAR,
        STACKED,
        /** Stacked bars that each add up to 100%. */
        SHARES,
        LINE,
        /** Horizontal bars for the first rows. */
        RANKING,
        /** A grid of categories. */
        HEATMAP,
        /** A grid of numeric bins, each named by its lower edge, coloured on a log scale. */
        DENSITY
    }

    public static ChartSpec parse(String text) {
        String[] words = text.strip().split("\\s+", -1);
        Kind kind = Arrays.stream(Kind.values())
                .filter(each -> each.name().equalsIgnoreCase(words[0]))
                .findFirst()
                .orElseThrow(() -> new Failure("There is no chart called " + words[0] + ". Use one of "
                        + Arrays.toString(Kind.values()).toLowerCase(Locale.ROOT) + "."));
        Map<String, String> settings = new HashMap<>();
        for (String word : Arrays.asList(words).subList(1, words.length)) {
            if (!word.matches("(x|y|by)=\\w+(,\\w+)*|diagonal")) {
                throw new Failure("A chart takes x=, y=, by= and diagonal, but not " + word + ".");
            }
            settings.put(word.replaceFirst("=.*", ""), word.replaceFirst(".*=", ""));
        }
        String x = settings.get("x");
        String y = settings.get("y");
        boolean coloured = kind == Kind.HEATMAP || kind == Kind.DENSITY;
        if (x == null || y == null || (coloured && !settings.containsKey("by"))) {
            throw new Failure("A " + words[0] + " chart needs " + (coloured ? "x=, y= and by=." : "x= and y=."));
        }
        return new ChartSpec(
                kind,
                List.of(x.split(",", -1)),
                List.of(y.split(",", -1)),
                Optional.ofNullable(settings.get("by")),
                settings.containsKey("diagonal"));
    }
}
