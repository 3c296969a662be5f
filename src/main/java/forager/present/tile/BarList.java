package forager.present.tile;

import forager.present.chart.Palette;
import java.awt.Graphics2D;
import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.function.DoubleUnaryOperator;

/** A line for each value: its name, a bar or a box, and its figure. */
public record BarList(List<Mark> marks) implements Picture {
    private static final double TALLEST_LINE = 38;
    private static final double GAP = 8;
    private static final int BOX_FIGURES = 5;

    @Override
    public List<Rectangle2D> draw(Graphics2D canvas, double width, double height, Palette palette) {
        Pen pen = new Pen(canvas, palette, marks);
        double line = Math.min(TALLEST_LINE, height / Math.max(1, marks.size()));
        double names = Math.min(
                width * 0.4,
                marks.stream()
                                .mapToDouble(mark -> pen.width(mark.label()))
                                .max()
                                .orElse(0)
                        + 1);
        double remarks = marks.stream()
                .mapToDouble(mark -> mark.remark().isEmpty() ? 0 : pen.width(remark(mark)) + GAP)
                .max()
                .orElse(0);
        double figures = remarks
                + marks.stream()
                        .mapToDouble(mark -> pen.width(figure(mark)))
                        .max()
                        .orElse(0);
        double left = names + GAP;
        double room = Math.max(10, width - left - figures - GAP);
        // "Other" may dwarf the rest, so it does not set the scale.
        DoubleSummaryStatistics extent = Pen.extent(marks.stream().filter(mark -> !mark.apart() || marks.size() == 1));
        double low = Math.min(0, extent.getMin());
        double span = Math.max(Double.MIN_NORMAL, Math.max(0, extent.getMax()) - low);
        DoubleUnaryOperator place = value -> left + room * Math.max(0, Math.min(1, (value - low) / span));

        List<Rectangle2D> areas = new ArrayList<>();
        for (Mark mark : marks) {
            double top = areas.size() * line;
            areas.add(new Rectangle2D.Double(0, top, width, line));
            pen.write(pen.shortened(mark.label(), names), 0, top + line / 2, 0, pen.ink(mark));
            pen.write(figure(mark), width - remarks, top + line / 2, 1, pen.ink(mark));
            pen.write(remark(mark), width, top + line / 2, 1, palette.mutedText());
            if (mark.values().size() == BOX_FIGURES) {
                drawBox(pen, mark, place, top + line * 0.2, line * 0.6);
                continue;
            }
            double thickness = line * 0.66 / mark.values().size();
            for (int group = 0; group < mark.values().size(); group++) {
                drawBar(
                        pen,
                        mark,
                        group,
                        place,
                        top + line * 0.17 + group * thickness,
                        thickness,
                        mark.values().get(group).number() > low + span);
            }
        }
        return areas;
    }

    private static String figure(Mark mark) {
        List<Mark.Value> values = mark.values();
        return values.get(values.size() == BOX_FIGURES ? 2 : 0).brief();
    }

    private static String remark(Mark mark) {
        return mark.remark().split(", |; ", 2)[0];
    }

    private static void drawBar(
            Pen pen, Mark mark, int group, DoubleUnaryOperator place, double top, double thickness, boolean tooLong) {
        Mark.Value value = mark.values().get(group);
        if (Double.isNaN(value.number())) {
            return;
        }
        double zero = place.applyAsDouble(0);
        double end = place.applyAsDouble(value.number());
        pen.fill(
                zero,
                top,
                value.number() > 0 ? Math.max(1, end - zero) : end - zero,
                thickness,
                pen.colour(mark, group));
        if (tooLong) {
            pen.line(end - 14, top + thickness + 1, end - 9, top - 1, 3, pen.palette.background());
        }
        if (value.low() < value.high() && Double.isFinite(value.high() - value.low())) {
            pen.line(
                    place.applyAsDouble(value.low()),
                    top + thickness / 2,
                    place.applyAsDouble(value.high()),
                    top + thickness / 2,
                    1,
                    pen.faded(mark, pen.palette.text()));
        }
    }

    private static void drawBox(Pen pen, Mark mark, DoubleUnaryOperator place, double top, double thickness) {
        double[] at = mark.values().stream()
                .mapToDouble(value -> place.applyAsDouble(value.number()))
                .toArray();
        if (Arrays.stream(at).noneMatch(Double::isNaN)) {
            pen.line(at[0], top + thickness / 2, at[4], top + thickness / 2, 1, pen.colour(mark, 0));
            pen.fill(at[1], top, at[3] - at[1], thickness, pen.colour(mark, 0));
            pen.line(at[2], top + 1, at[2], top + thickness - 1, 2, pen.faded(mark, pen.palette.series(1)));
        }
    }
}
