package forager.present.tile;

import forager.present.chart.Palette;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.DoubleFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/**
 * Coloured cells. Where two groups are compared, the colour is their difference.
 *
 * @param places each mark's column and row, from the top left
 * @param across the name of each column, and {@code down} of each row
 * @param aspect a cell's width over its height, for a map that is drawn to scale; NaN to fill the room
 * @param logarithmic for figures that lie many times apart
 */
public record CellGrid(
        List<Mark> marks,
        List<Place> places,
        List<String> across,
        List<String> down,
        double aspect,
        boolean logarithmic,
        DoubleFunction<String> scaleText)
        implements Picture {
    private static final double TICKS = 16;
    private static final double LEGEND = 16;
    private static final int LEGEND_STEPS = 24;

    public record Place(int column, int row) {}

    private static double shown(Mark mark) {
        return mark.values().get(0).number()
                - (mark.values().size() == 2 ? mark.values().get(1).number() : 0);
    }

    @Override
    public List<Rectangle2D> draw(Graphics2D canvas, double width, double height, Palette palette) {
        Pen pen = new Pen(canvas, palette, marks);
        double names = down.stream().mapToDouble(pen::width).max().orElse(0) + 6;
        double cellWidth = (width - names) / Math.max(1, across.size());
        double cellHeight = (height - TICKS - LEGEND) / Math.max(1, down.size());
        if (!Double.isNaN(aspect)) {
            cellHeight = Math.min(cellHeight, cellWidth / aspect);
            cellWidth = cellHeight * aspect;
        }
        double left = names + (width - names - cellWidth * across.size()) / 2;
        double top = (height - TICKS - LEGEND - cellHeight * down.size()) / 2;
        double gap = Math.min(cellWidth, cellHeight) > 8 ? 1 : 0;
        Colours colours = colours(pen);
        List<Rectangle2D> areas = new ArrayList<>();
        for (int i = 0; i < marks.size(); i++) {
            // On whole pixels, or seams would show between the cells.
            double x = Math.rint(left + places.get(i).column * cellWidth);
            double y = Math.rint(top + places.get(i).row * cellHeight);
            Rectangle2D area = new Rectangle2D.Double(
                    x,
                    y,
                    Math.rint(left + (places.get(i).column + 1) * cellWidth) - x,
                    Math.rint(top + (places.get(i).row + 1) * cellHeight) - y);
            areas.add(area);
            if (!Double.isNaN(shown(marks.get(i)))) {
                pen.fill(
                        x,
                        y,
                        area.getWidth() - gap,
                        area.getHeight() - gap,
                        pen.faded(marks.get(i), colours.of(shown(marks.get(i)))));
            }
        }
        int step = (int)
                Math.ceil((across.stream().mapToDouble(pen::width).max().orElse(0) + (Double.isNaN(aspect) ? 6 : 24))
                        / Math.max(0.01, cellWidth));
        for (int i = 0; i < across.size(); i += step) {
            double centre = Math.min(width - pen.width(across.get(i)) / 2, left + (i + 0.5) * cellWidth);
            pen.write(across.get(i), centre, top + cellHeight * down.size() + TICKS / 2, 0.5, palette.mutedText());
        }
        for (int i = 0;
                i < down.size();
                i += (int) Math.ceil((Double.isNaN(aspect) ? 12 : 50) / Math.max(0.01, cellHeight))) {
            pen.write(down.get(i), left - 5, Math.max(6, top + (i + 0.5) * cellHeight), 1, palette.mutedText());
        }
        drawLegend(pen, colours, width, height - LEGEND / 2);
        return areas;
    }

    private record Colours(double low, double high, boolean logarithmic, DoubleFunction<Color> ramp) {
        Color of(double value) {
            return ramp.apply(
                    high == low
                            ? 0.6
                            : Math.max(
                                    0,
                                    Math.min(
                                            1,
                                            logarithmic
                                                    ? Math.log(value / low) / Math.log(high / low)
                                                    : (value - low) / (high - low))));
        }
    }

    /** On a map, a few cells with one row each would otherwise take the ends of the scale. */
    private Colours colours(Pen pen) {
        double[] sorted = marks.stream()
                .mapToDouble(CellGrid::shown)
                .filter(Double::isFinite)
                .sorted()
                .toArray();
        int cut = Double.isNaN(aspect) || logarithmic ? 0 : sorted.length / 50;
        double low = sorted.length == 0 ? Double.NaN : sorted[cut];
        double high = sorted.length == 0 ? Double.NaN : sorted[sorted.length - 1 - cut];
        if (marks.stream().anyMatch(mark -> mark.values().size() == 2)) {
            double furthest = Math.max(Math.abs(low), Math.abs(high));
            return new Colours(
                    -furthest,
                    furthest,
                    /* logarithmic= */ false,
                    share -> pen.blend(
                            pen.palette.series(share < 0.5 ? 1 : 0),
                            furthest == 0 ? 0.92 : 0.92 * (1 - Math.abs(2 * share - 1))));
        }
        return new Colours(low, high, logarithmic && low > 0, pen.palette::ramp);
    }

    private void drawLegend(Pen pen, Colours colours, double width, double middle) {
        if (Double.isNaN(colours.low)) {
            return;
        }
        String high = scaleText.apply(colours.high) + (colours.logarithmic ? " (log scale)" : "");
        double left = width - pen.width(high) - 4 - 3 * LEGEND_STEPS;
        pen.write(high, width, middle, 1, pen.palette.mutedText());
        pen.write(scaleText.apply(colours.low), left - 4, middle, 1, pen.palette.mutedText());
        for (int i = 0; i < LEGEND_STEPS; i++) {
            pen.fill(Math.rint(left) + 3.0 * i, middle - 4, 3, 8, colours.ramp.apply(i / (LEGEND_STEPS - 1.0)));
        }
    }

    /** A map has gaps, so it is the nearest mark that lies that way. */
    @Override
    public int neighbour(int mark, int right, int down) {
        Place from = places.get(mark);
        IntUnaryOperator ahead =
                i -> (places.get(i).column - from.column) * right + (places.get(i).row - from.row) * down;
        IntUnaryOperator aside =
                i -> Math.abs((places.get(i).column - from.column) * down + (places.get(i).row - from.row) * right);
        return IntStream.range(0, places.size())
                .filter(i -> ahead.applyAsInt(i) > 0)
                .boxed()
                .min(Comparator.comparingInt(i -> ahead.applyAsInt(i) + 3 * aside.applyAsInt(i)))
                .orElse(mark);
    }
}
