package forager.present.chart;

import forager.core.data.Row;
import forager.core.job.Quantities;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;

/** The boxes of one plot. Values that would flatten them are left off the axis, and counted. */
final class Boxes {
    /** Dots that are closer than this share of the axis would cover each other. */
    private static final double CLOSEST = 1.0 / 400;

    private final List<Row> rows = new ArrayList<>();
    private final DoubleSummaryStatistics below = new DoubleSummaryStatistics();
    private final DoubleSummaryStatistics above = new DoubleSummaryStatistics();

    /** @param tallies of medians, in rows */
    Boxes(List<List<Tally>> tallies) {
        Map<Tally, Box> boxes = new LinkedHashMap<>();
        tallies.stream()
                .flatMap(List::stream)
                .filter(tally -> tally.count() > 0)
                .forEach(tally -> boxes.put(tally, new Box(tally.sorted())));
        tallies.forEach(row -> rows.add(Row.of(row.stream().map(boxes::get).toArray())));
        DoubleSummaryStatistics whiskers = boxes.values().stream()
                .flatMapToDouble(box -> DoubleStream.of(box.lowWhisker, box.highWhisker))
                .summaryStatistics();
        DoubleSummaryStatistics all = boxes.values().stream()
                .flatMapToDouble(box -> DoubleStream.of(box.min, box.max))
                .summaryStatistics();
        DoubleSummaryStatistics shown = whiskers.getMax() > whiskers.getMin() ? whiskers : all;
        double span = shown.getMax() - shown.getMin();
        boxes.forEach((tally, box) -> tally.sorted().stream()
                .filter(value -> value < box.lowWhisker || value > box.highWhisker)
                .forEach(value -> {
                    if (value < shown.getMin() - span / 2) {
                        below.accept(value);
                    } else if (value > shown.getMax() + span / 2) {
                        above.accept(value);
                    } else if (box.dots.isEmpty() || value - box.dots.get(box.dots.size() - 1) > span * CLOSEST) {
                        box.dots.add(value);
                    }
                }));
    }

    /** A box in the place of each tally that has values. */
    List<Row> rows() {
        return rows;
    }

    String note() {
        List<String> beyond = new ArrayList<>();
        if (below.getCount() > 0) {
            beyond.add(Quantities.count(below.getCount(), "value") + " down to " + Quantities.exact(below.getMin()));
        }
        if (above.getCount() > 0) {
            beyond.add(Quantities.count(above.getCount(), "value") + " up to " + Quantities.exact(above.getMax()));
        }
        return " A box holds the middle half, and its whiskers reach at most 1.5 box lengths."
                + (beyond.isEmpty() ? "" : " Beyond the axis: " + String.join("; ", beyond) + ".");
    }
}
