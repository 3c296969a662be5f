package forager.present.chart;

import java.awt.Color;
import java.awt.Font;
import java.awt.image.BufferedImage;
import java.util.List;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.axis.Axis;
import org.jfree.chart.axis.CategoryAxis;
import org.jfree.chart.axis.NumberAxis;
import org.jfree.chart.plot.CategoryPlot;
import org.jfree.chart.renderer.category.BarRenderer;

/** A chart's colours. The series follow Okabe and Ito's set, which colour-blind readers can tell apart. */
public enum Palette {
    LIGHT(
            0xffffff,
            0x24292f,
            0x57606a,
            0xe4e8ec,
            List.of(0x0072b2, 0xe69f00, 0x009e73, 0xcc79a7, 0x56b4e9, 0xd55e00, 0x6e7781),
            List.of(0xe3f0f8, 0x7fbfe0, 0x1f7fbd, 0x08306b)),
    DARK(
            0x0d1117,
            0xc9d1d9,
            0x8b949e,
            0x262c34,
            List.of(0x56b4e9, 0xe69f00, 0x2fbf94, 0xcc79a7, 0x3d7fd6, 0xf0e442, 0x8b949e),
            List.of(0x14293f, 0x1f6fb0, 0x56b4e9, 0xfff3b0));

    public static final Font FONT = new Font(Font.SANS_SERIF, Font.PLAIN, 11);

    private final int background;
    private final int text;
    private final int mutedText;
    private final int grid;

    @SuppressWarnings("ImmutableEnumChecker")
    private final List<Integer> series;

    @SuppressWarnings("ImmutableEnumChecker")
    private final List<Integer> ramp;

    Palette(int background, int text, int mutedText, int grid, List<Integer> series, List<Integer> ramp) {
        this.background = background;
        this.text = text;
        this.mutedText = mutedText;
        this.grid = grid;
        this.series = series;
        this.ramp = ramp;
    }

    /** The first text that a chart measures starts AWT's font system, which is slow enough to do in the background. */
    public static void loadFonts() {
        new BufferedImage(1, 1, BufferedImage.TYPE_INT_RGB)
                .createGraphics()
                .getFontMetrics(FONT)
                .stringWidth("0");
        new JFreeChart(new CategoryPlot(null, new CategoryAxis(), new NumberAxis(), new BarRenderer()));
    }

    public Color background() {
        return new Color(background);
    }

    public Color text() {
        return new Color(text);
    }

    public Color mutedText() {
        return new Color(mutedText);
    }

    public Color grid() {
        return new Color(grid);
    }

    /** A second round of the colours is paler. */
    public Color series(int index) {
        return between(series.get(index % series.size()), 0xffffff, index < series.size() ? 0 : 0.6);
    }

    /** From faint at 0 to strong at 1. */
    public Color ramp(double position) {
        double scaled = Math.min(1, Math.max(0, position)) * (ramp.size() - 1);
        int lower = Math.min((int) scaled, ramp.size() - 2);
        return between(ramp.get(lower), ramp.get(lower + 1), scaled - lower);
    }

    private static Color between(int start, int end, double share) {
        float[] from = new Color(start).getRGBColorComponents(null);
        float[] to = new Color(end).getRGBColorComponents(null);
        for (int i = 0; i < from.length; i++) {
            from[i] = Math.min(1, from[i] + (to[i] - from[i]) * (float) share);
        }
        return new Color(from[0], from[1], from[2]);
    }

    <A extends Axis> A style(A axis) {
        axis.setLabelFont(FONT);
        axis.setLabelPaint(mutedText());
        axis.setTickLabelFont(FONT);
        axis.setTickLabelPaint(mutedText());
        axis.setAxisLineVisible(false);
        axis.setTickMarksVisible(false);
        return axis;
    }
}
