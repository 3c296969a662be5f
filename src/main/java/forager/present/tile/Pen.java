package forager.present.tile;

import forager.present.chart.Palette;
import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.FontMetrics;
import java.awt.Graphics2D;
import java.awt.geom.Line2D;
import java.awt.geom.Rectangle2D;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.function.IntBinaryOperator;
import java.util.stream.Stream;

/** What the pictures share: text, boxes and colours. */
final class Pen {
    private final Graphics2D canvas;
    private final FontMetrics metrics;
    private final boolean anySelected;
    final Palette palette;

    Pen(Graphics2D canvas, Palette palette, List<Mark> marks) {
        this.canvas = canvas;
        this.palette = palette;
        this.anySelected = marks.stream().anyMatch(Mark::selected);
        canvas.setFont(Palette.FONT);
        this.metrics = canvas.getFontMetrics();
    }

    /** With a little to spare, because the window's letters are wider than Java2D measures them. */
    double width(String text) {
        return metrics.stringWidth(text) * 1.04;
    }

    String shortened(String text, double room) {
        String line = text.substring(0, Math.min(text.length(), 120)).replaceAll("\\s", " ");
        if (width(line) <= room) {
            return line;
        }
        while (!line.isEmpty() && width(line + "…") > room) {
            line = line.substring(0, line.offsetByCodePoints(line.length(), -1));
        }
        return line + "…";
    }

    /** @param anchor 0 for its left end at x, and 1 for its right */
    void write(String text, double x, double middle, double anchor, Color colour) {
        canvas.setColor(colour);
        canvas.drawString(text, (float) Math.round(x - anchor * width(text)), (float) Math.round(middle + 4));
    }

    void fill(double x, double y, double width, double height, Color colour) {
        canvas.setColor(colour);
        canvas.fill(new Rectangle2D.Double(
                Math.min(x, x + width), Math.min(y, y + height), Math.abs(width), Math.abs(height)));
    }

    void line(double x1, double y1, double x2, double y2, float thickness, Color colour) {
        canvas.setColor(colour);
        canvas.setStroke(new BasicStroke(thickness));
        canvas.draw(new Line2D.Double(x1, y1, x2, y2));
    }

    Color colour(Mark mark, int group) {
        return faded(
                mark,
                mark.apart() && mark.values().size() != 2 ? blend(palette.mutedText(), 0.35) : palette.series(group));
    }

    /** While some marks are selected, the others step back. */
    Color faded(Mark mark, Color colour) {
        return anySelected && !mark.selected() ? blend(colour, 0.72) : colour;
    }

    /** Words must stay readable, so they step back less. */
    Color ink(Mark mark) {
        return mark.apart() || (anySelected && !mark.selected()) ? palette.mutedText() : palette.text();
    }

    /** That share of the way to the background. */
    Color blend(Color colour, double share) {
        Color back = palette.background();
        IntBinaryOperator mix = (from, to) -> (int) Math.round(from + (to - from) * share);
        return new Color(
                mix.applyAsInt(colour.getRed(), back.getRed()),
                mix.applyAsInt(colour.getGreen(), back.getGreen()),
                mix.applyAsInt(colour.getBlue(), back.getBlue()));
    }

    /** Of the finite numbers. */
    static DoubleSummaryStatistics extent(Stream<Mark> marks) {
        return marks.flatMap(mark -> mark.values().stream())
                .mapToDouble(Mark.Value::number)
                .filter(Double::isFinite)
                .summaryStatistics();
    }
}
