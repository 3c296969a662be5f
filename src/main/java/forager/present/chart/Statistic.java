package forager.present.chart;

import static java.util.stream.Collectors.joining;

import forager.core.job.Failure;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** How the rows that share a bar, a point or a cell become one number. Each is exact. */
public enum Statistic {
    /** The sum, except that a line over numbers or times draws each row. */
    AUTOMATIC("Automatic"),
    COUNT("Count"),
    SUM("Sum"),
    MEAN("Mean"),
    MEDIAN("Median"),
    MIN("Min"),
    MAX("Max"),
    /** The sum of one column over the sum of another. */
    RATIO("Ratio"),
    DISTINCT("Distinct");

    private final String title;

    Statistic(String title) {
        this.title = title;
    }

    public String title() {
        return title;
    }

    /** Whether the numbers of two groups of rows add up to that of both. */
    boolean addsUp() {
        return this == AUTOMATIC || this == COUNT || this == SUM;
    }

    /** These take a column of any type. */
    boolean counts() {
        return this == COUNT || this == DISTINCT;
    }

    String word() {
        return name().toLowerCase(Locale.ROOT);
    }

    static Statistic parse(String word) {
        List<Statistic> named =
                Stream.of(values()).filter(each -> each != AUTOMATIC).toList();
        return named.stream()
                .filter(each -> each.word().equalsIgnoreCase(word))
                .findFirst()
                .orElseThrow(() -> new Failure("There is no measure called " + word + ". Use one of "
                        + named.stream().map(Statistic::word).collect(joining(", ")) + "."));
    }
}
