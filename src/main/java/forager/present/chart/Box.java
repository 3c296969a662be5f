package forager.present.chart;

import forager.core.job.Quantities;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;

/** One box of a box plot. As a number it is its median, so a category dataset can hold it. */
final class Box extends Number {
    private static final double WHISKER = 1.5;

    final int count;
    final double min;
    final double lowWhisker;
    final double lowerQuartile;
    final double median;
    final double upperQuartile;
    final double highWhisker;
    final double max;

    /** The values beyond the whiskers that are drawn. */
    final transient List<Double> dots = new ArrayList<>();

    Box(SortedValues values) {
        count = values.count();
        min = values.quantile(0);
        lowerQuartile = values.quantile(0.25);
        median = values.quantile(0.5);
        upperQuartile = values.quantile(0.75);
        max = values.quantile(1);
        double reach = WHISKER * (upperQuartile - lowerQuartile);
        DoubleSummaryStatistics near = values.stream()
                .filter(value -> value >= lowerQuartile - reach && value <= upperQuartile + reach)
                .summaryStatistics();
        lowWhisker = Math.min(lowerQuartile, near.getMin());
        highWhisker = Math.max(upperQuartile, near.getMax());
    }

    String describe(NumberStyle numbers) {
        return Quantities.count(count, "value") + "\nMax: " + numbers.full(max) + "\nUpper quartile: "
                + numbers.full(upperQuartile) + "\nMedian: " + numbers.full(median) + "\nLower quartile: "
                + numbers.full(lowerQuartile) + "\nMin: " + numbers.full(min);
    }

    @Override
    public double doubleValue() {
        return median;
    }

    @Override
    public float floatValue() {
        return (float) median;
    }

    @Override
    public long longValue() {
        return (long) median;
    }

    @Override
    public int intValue() {
        return (int) median;
    }
}
