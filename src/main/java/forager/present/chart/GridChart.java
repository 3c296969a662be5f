package forager.present.chart;

import forager.core.data.Column;
import forager.core.data.Result;
import forager.core.data.Row;
import forager.core.job.Quantities;
import java.awt.BasicStroke;
import java.awt.Paint;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jfree.chart.annotations.XYLineAnnotation;
import org.jfree.chart.axis.AxisLocation;
import org.jfree.chart.axis.NumberAxis;
import org.jfree.chart.axis.NumberTickUnit;
import org.jfree.chart.axis.SymbolAxis;
import org.jfree.chart.axis.ValueAxis;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.renderer.PaintScale;
import org.jfree.chart.renderer.xy.XYBlockRenderer;
import org.jfree.chart.title.PaintScaleLegend;
import org.jfree.chart.ui.RectangleAnchor;
import org.jfree.chart.ui.RectangleEdge;
import org.jfree.chart.ui.RectangleInsets;
import org.jfree.data.xy.DefaultXYZDataset;

/** Coloured cells, over two categories or two binned numbers. */
record GridChart(ChartSpec spec, Result result, Palette palette, NumberStyle style) {
    /** One axis: where a row's cell starts, how wide cells are, and what a position is called. */
    private record Side(ValueAxis axis, ToDoubleFunction<Row> position, double cell, DoubleFunction<String> name) {}

    /** @param cells each one's two places, and its value */
    static GridChart ofCells(Result cells, boolean logarithmic, Palette palette, NumberStyle style) {
        List<String> names = cells.columns().stream().map(Column::name).toList();
        ChartSpec.Kind kind = logarithmic ? ChartSpec.Kind.DENSITY : ChartSpec.Kind.HEATMAP;
        return new GridChart(
                new ChartSpec(kind, names.subList(0, 1), names.subList(1, 2), Optional.of(names.get(2))),
                cells,
                palette,
                style);
    }

    /** For bins that the query has made. They are as wide as the least distance between two. */
    Drawing drawBins() {
        return drawBins(leastGap(spec.x().get(0)), leastGap(spec.y().get(0)));
    }

    Drawing drawBins(double width, double height) {
        return draw(numbers(spec.x().get(0), width), numbers(spec.y().get(0), height), RectangleAnchor.BOTTOM_LEFT);
    }

    /** For cells that are placed by their indexes. */
    Drawing drawSides(HeatSide across, HeatSide up) {
        Side y = indexes(spec.y().get(0), up);
        y.axis().setInverted(up.layout() == HeatSide.Layout.CATEGORIES);
        return draw(indexes(spec.x().get(0), across), y, RectangleAnchor.CENTER);
    }

    private Drawing draw(Side x, Side y, RectangleAnchor anchor) {
        String measure = spec.by().orElseThrow();
        int value = Charts.numberColumn(result, measure);
        List<ToDoubleFunction<Row>> parts = List.of(x.position(), y.position(), row -> number(row, value));
        List<Row> rows = result.rows().stream()
                .filter(row -> parts.stream().allMatch(part -> Double.isFinite(part.applyAsDouble(row))))
                .toList();
        double[][] cells = new double[parts.size()][];
        Arrays.setAll(cells, i -> rows.stream().mapToDouble(parts.get(i)).toArray());
        DefaultXYZDataset data = new DefaultXYZDataset();
        data.addSeries(measure, cells);

        DoubleSummaryStatistics values = Arrays.stream(cells[2]).summaryStatistics();
        // A log scale has a tick at each power of ten, and needs at least one.
        boolean logarithmic =
                spec.kind() == ChartSpec.Kind.DENSITY && values.getMin() > 0 && values.getMax() >= 10 * values.getMin();
        double lowest = rows.isEmpty() ? 1 : values.getMin();
        double highest = values.getMax() > lowest ? values.getMax() : lowest + Math.max(1, Math.ulp(lowest));
        Scale scale = new Scale(lowest, highest, logarithmic, palette);
        XYBlockRenderer renderer = new XYBlockRenderer();
        renderer.setPaintScale(scale);
        renderer.setBlockWidth(x.cell());
        renderer.setBlockHeight(y.cell());
        renderer.setBlockAnchor(anchor);
        renderer.setDefaultToolTipGenerator((dataset, series, item) -> x.name().apply(cells[0][item]) + ", "
                + y.name().apply(cells[1][item]) + "\n" + Labels.title(measure) + ": " + style.full(cells[2][item]));

        XYPlot plot = MapPlot.ifMap(
                new XYPlot(data, x.axis(), y.axis(), renderer),
                column(spec.x().get(0)),
                column(spec.y().get(0)));
        plot.setDomainGridlinesVisible(false);
        plot.setRangeGridlinesVisible(false);
        if (spec.diagonal()) {
            double end = Math.min(x.axis().getUpperBound(), y.axis().getUpperBound());
            plot.addAnnotation(new XYLineAnnotation(0, 0, end, end, new BasicStroke(1), palette.series(1)));
        }
        String note =
                ChartRows.noteOnMissing(result.rows().size() - rows.size()).strip();
        return new Drawing(plot, rows.isEmpty() ? Optional.empty() : Optional.of(legend(scale, measure)), note);
    }

    private Column column(String name) {
        return result.columns().get(result.indexOf(name));
    }

    private Side indexes(String name, HeatSide side) {
        String title = Labels.title(name);
        int column = result.indexOf(name);
        boolean binned = side.layout() == HeatSide.Layout.BINS;
        NumberAxis axis;
        if (side.layout() == HeatSide.Layout.CATEGORIES) {
            SymbolAxis symbols = new SymbolAxis(title, side.names().toArray(String[]::new));
            symbols.setGridBandsVisible(false);
            axis = symbols;
        } else {
            axis = new NumberAxis(title);
            axis.setStandardTickUnits(NumberAxis.createIntegerTickUnits());
            axis.setTickLabelInsets(new RectangleInsets(2, 6, 2, 6));
            axis.setNumberFormatOverride(new AxisNumbers(tick -> side.names().isEmpty()
                    ? ""
                    : side.names().get(Math.max(0, Math.min(side.names().size() - 1, (int) Math.round(tick))))));
        }
        // A bin lies between two ticks, and any other cell on one.
        double shift = binned ? 0.5 : 0;
        axis.setRange(shift - 0.5, shift + Math.max(1, side.count()) - 0.5);
        return new Side(
                palette.style(axis),
                row -> number(row, column) + shift,
                0.94,
                at -> title + " " + side.describe((int) at));
    }

    private double leastGap(String name) {
        int column = Charts.numberColumn(result, name);
        DoubleStream values = result.rows().stream().mapToDouble(row -> number(row, column));
        double[] edges = values.filter(Double::isFinite).sorted().distinct().toArray();
        return IntStream.range(1, edges.length)
                .mapToDouble(i -> edges[i] - edges[i - 1])
                .min()
                .orElse(1);
    }

    private Side numbers(String name, double cell) {
        String title = Labels.title(name);
        int column = Charts.numberColumn(result, name);
        ValueAxis axis = Axes.of(title, Column.Kind.DOUBLE, palette);
        axis.setLowerMargin(0);
        axis.setUpperMargin(0);

        return new Side(axis, row -> number(row, column), cell, at -> title + " from " + Quantities.exact(at));
    }

    private static double number(Row row, int column) {
        return row.get(column) instanceof Number number ? number.doubleValue() : Double.NaN;
    }

    private PaintScaleLegend legend(Scale scale, String measure) {
        NumberAxis axis = Axes.compact(Labels.title(measure), new RectangleInsets(12, 4, 12, 4), palette);
        Scale strip = scale;
        if (scale.logarithmic()) {
            // The strip is painted in even steps, so it runs over the exponents.
            strip = new Scale(
                    Math.log10(scale.lowest()), Math.log10(scale.highest()), /* logarithmic= */ false, palette);
            axis.setTickUnit(new NumberTickUnit(1));
            axis.setNumberFormatOverride(new AxisNumbers(exponent -> style.brief(Math.pow(10, exponent))));
        } else {
            style.applyTo(axis);
        }
        PaintScaleLegend legend = new PaintScaleLegend(strip, axis);
        legend.setPosition(RectangleEdge.RIGHT);
        legend.setAxisLocation(AxisLocation.BOTTOM_OR_RIGHT);
        legend.setBackgroundPaint(palette.background());
        legend.setStripWidth(10);
        legend.setMargin(12, 8, 48, 4);
        return legend;
    }

    private record Scale(double lowest, double highest, boolean logarithmic, Palette palette) implements PaintScale {
        @Override
        public double getLowerBound() {
            return lowest;
        }

        @Override
        public double getUpperBound() {
            return highest;
        }

        @Override
        public Paint getPaint(double value) {
            return palette.ramp(
                    logarithmic
                            ? Math.log(value / lowest) / Math.log(highest / lowest)
                            : (value - lowest) / (highest - lowest));
        }
    }
}
