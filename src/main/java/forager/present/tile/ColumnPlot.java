package forager.present.tile;

import forager.present.chart.Palette;
import java.awt.Graphics2D;
import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.function.DoubleFunction;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * Marks side by side in their own order, as columns or as a line. Those that are set apart stand at the ends, after a gap.
 *
 * @param ticks the text under each mark; empty for one that gets none
 * @param ticksAtEdges whether a tick names where its mark starts, as a bin's does
 */
public record ColumnPlot(
        List<Mark> marks, List<String> ticks, boolean ticksAtEdges, boolean line, DoubleFunction<String> axisText)
        implements Picture {
    private static final double TOP = 7;
    private static final double TICKS = 18;
    private static final double APART_GAP = 6;

    /** The axis up the side. */
    private record Scale(double low, double high, double step, double bottom) {
        double place(double value) {
            return bottom - (bottom - TOP) * Math.max(0, Math.min(1, (value - low) / (high - low)));
        }
    }

    @Override
    public List<Rectangle2D> draw(Graphics2D canvas, double width, double height, Palette palette) {
        Pen pen = new Pen(canvas, palette, marks);
        Scale scale = scale(height - TICKS);
        List<Double> levels = LongStream.rangeClosed(
                        (long) Math.ceil(scale.low / scale.step), (long) Math.floor(scale.high / scale.step))
                .limit(12)
                .asDoubleStream()
                .mapToObj(level -> level * scale.step)
                .toList();
        double left = levels.stream()
                        .mapToDouble(level -> pen.width(axisText.apply(level)))
                        .max()
                        .orElse(0)
                + 6;
        for (double level : levels) {
            pen.fill(left, Math.rint(scale.place(level)), width - left, 1, palette.grid());
            pen.write(axisText.apply(level), left - 5, scale.place(level), 1, palette.mutedText());
        }
        List<Rectangle2D> areas = areas(pen, left, width, height);
        for (int i = 0; i < marks.size(); i++) {
            for (int group = 0; group < marks.get(i).values().size(); group++) {
                drawMark(pen, scale, areas, i, group);
            }
        }
        drawTicks(pen, areas, width, height - TICKS / 2 + 1);
        return areas;
    }

    /** Columns start at zero. What is set apart sets the scale only if it is not far larger than the rest. */
    private Scale scale(double bottom) {
        DoubleSummaryStatistics most = Pen.extent(marks.stream().filter(mark -> !mark.apart()));
        DoubleSummaryStatistics all = Pen.extent(marks.stream());
        DoubleSummaryStatistics extent =
                most.getCount() == 0 || (!line && all.getMax() <= 2 * most.getMax()) ? all : most;
        boolean fromZero = !line || !(extent.getMax() - extent.getMin() > 1e-9 * Math.abs(extent.getMax()));
        double margin = fromZero ? 0 : (extent.getMax() - extent.getMin()) / 8;
        double low = fromZero
                ? Math.min(0, extent.getMin())
                : extent.getMin() >= 0 ? Math.max(0, extent.getMin() - margin) : extent.getMin() - margin;
        double high = fromZero ? Math.max(0, extent.getMax()) : extent.getMax() + margin;
        high = high > low ? high : low + 1;
        double power = Math.pow(10, Math.floor(Math.log10((high - low) / 4)));
        double digit = (high - low) / 4 / power;
        return new Scale(low, high, power * (digit <= 1 ? 1 : digit <= 2 ? 2 : digit <= 5 ? 5 : 10), bottom);
    }

    private List<Rectangle2D> areas(Pen pen, double left, double width, double height) {
        IntToDoubleFunction apartWidth = i -> Math.min(width / 7, Math.max(10, pen.width(ticks.get(i)))) + APART_GAP;
        double apart = IntStream.range(0, marks.size())
                .filter(i -> marks.get(i).apart())
                .mapToDouble(apartWidth)
                .sum();
        double each = (width - left - apart)
                / Math.max(1, marks.stream().filter(mark -> !mark.apart()).count());
        List<Rectangle2D> areas = new ArrayList<>();
        double x = left;
        for (int i = 0; i < marks.size(); i++) {
            areas.add(new Rectangle2D.Double(x, 0, marks.get(i).apart() ? apartWidth.applyAsDouble(i) : each, height));
            x = areas.get(i).getMaxX();
        }
        return areas;
    }

    private void drawMark(Pen pen, Scale scale, List<Rectangle2D> areas, int index, int group) {
        Mark mark = marks.get(index);
        Mark.Value value = mark.values().get(group);
        Rectangle2D area = areas.get(index);
        if (Double.isNaN(value.number())) {
            return;
        }
        double y = scale.place(value.number());
        double x = area.getCenterX();
        if (line) {
            Mark next = marks.get(Math.min(index + 1, marks.size() - 1));
            if (index + 1 < marks.size()
                    && !mark.apart()
                    && !next.apart()
                    && !Double.isNaN(next.values().get(group).number())) {
                pen.line(
                        x,
                        y,
                        areas.get(index + 1).getCenterX(),
                        scale.place(next.values().get(group).number()),
                        1.6f,
                        pen.colour(mark.selected() ? next : mark, group));
            }
            double radius = area.getWidth() > 8 ? 2.5 : 1;
            pen.fill(x - radius, y - radius, 2 * radius, 2 * radius, pen.colour(mark, group));
        } else {
            double all = mark.apart()
                    ? Math.min(12, area.getWidth())
                    : Math.min(
                            60,
                            area.getWidth() > 3
                                    ? area.getWidth() - Math.max(1, area.getWidth() * 0.14)
                                    : area.getWidth());
            double own = all / mark.values().size();
            x += own * (group + 0.5) - all / 2;
            pen.fill(
                    x - own / 2,
                    scale.place(0),
                    own,
                    value.number() > 0 ? Math.min(-1, y - scale.place(0)) : y - scale.place(0),
                    pen.colour(mark, group));
        }
        if (value.number() > scale.high || value.number() < scale.low) {
            pen.write(
                    value.number() > scale.high ? "↑" : "↓",
                    x,
                    y + (value.number() > scale.high ? 6 : -6),
                    0.5,
                    pen.palette.text());
        }
        if (value.low() < value.high() && Double.isFinite(value.high() - value.low()) && area.getWidth() > 3) {
            pen.line(
                    x,
                    scale.place(value.low()),
                    x,
                    scale.place(value.high()),
                    1,
                    pen.faded(mark, pen.palette.mutedText()));
        }
    }

    /** At an even step, and where those that are set apart leave room. */
    private void drawTicks(Pen pen, List<Rectangle2D> areas, double width, double middle) {
        int[] usual = IntStream.range(0, marks.size())
                .filter(i -> !marks.get(i).apart() && !ticks.get(i).isEmpty())
                .toArray();
        double needed = Arrays.stream(usual)
                        .mapToDouble(i -> pen.width(ticks.get(i)))
                        .max()
                        .orElse(0)
                + 8;
        double apart = usual.length < 2
                ? needed
                : areas.get(usual[1]).getX() - areas.get(usual[0]).getX();
        int step = (int) Math.max(1, Math.ceil(needed / Math.max(0.01, apart)));
        List<Rectangle2D> taken = new ArrayList<>();
        IntStream wanted = IntStream.concat(
                IntStream.range(0, marks.size()).filter(i -> marks.get(i).apart()),
                IntStream.range(0, usual.length).filter(i -> i % step == 0).map(i -> usual[i]));
        wanted.forEach(i -> {
            String text = marks.get(i).apart()
                    ? pen.shortened(ticks.get(i), areas.get(i).getWidth())
                    : ticks.get(i);
            double centre = Math.min(
                    width - pen.width(text) / 2,
                    ticksAtEdges && !marks.get(i).apart()
                            ? areas.get(i).getX()
                            : areas.get(i).getCenterX());
            Rectangle2D room = new Rectangle2D.Double(centre - pen.width(text) / 2 - 2, 0, pen.width(text) + 4, 1);
            if (marks.get(i).apart() || taken.stream().noneMatch(room::intersects)) {
                taken.add(room);
                pen.write(text, centre, middle, 0.5, pen.palette.mutedText());
            }
        });
    }
}
