package forager.present.chart;

import forager.core.data.Column;
import forager.core.job.Failure;
import java.util.Optional;

/**
 * What a chart calculates from its values.
 *
 * @param per the column that a ratio divides by
 */
public record ChartMeasure(Statistic statistic, Optional<String> per) {
    public static final ChartMeasure AUTOMATIC = of(Statistic.AUTOMATIC);

    public ChartMeasure {
        if ((statistic == Statistic.RATIO) != per.isPresent()) {
            throw new Failure("Write a ratio as measure=ratio per=COLUMN, with the column to divide by.");
        }
    }

    static ChartMeasure of(Statistic statistic) {
        return new ChartMeasure(statistic, Optional.empty());
    }

    boolean isAutomatic() {
        return statistic == Statistic.AUTOMATIC;
    }

    /** The column of results, named as a legend or an axis names it. */
    Column resultOf(Column values) {
        String name = values.name();
        return switch (statistic) {
            case AUTOMATIC -> values;
            case SUM, MIN, MAX -> new Column(statistic.word() + " of " + name, values.type());
            case MEAN, MEDIAN -> new Column(statistic.word() + " of " + name, "double");
            case COUNT -> new Column("count of " + name, "bigint");
            case DISTINCT -> new Column("distinct count of " + name, "bigint");
            case RATIO -> new Column(name + " / " + per.orElseThrow(), "double");
        };
    }
}
