package forager.present.chart;

import forager.core.data.Column;
import java.awt.Graphics2D;
import java.awt.geom.Point2D;
import java.awt.geom.Rectangle2D;
import java.util.regex.Pattern;
import org.jfree.chart.axis.ValueAxis;
import org.jfree.chart.plot.PlotRenderingInfo;
import org.jfree.chart.plot.PlotState;
import org.jfree.chart.plot.XYPlot;
import org.jfree.data.Range;
import org.jspecify.annotations.Nullable;

/** Longitude across and latitude up, to scale: whatever the plot's shape, a mile is as long one way as the other. */
final class MapPlot extends XYPlot {
    private static final Pattern LONGITUDE = Pattern.compile("(?i)(.*[_ ])?(lon|lng|long|longitude)([_ ].*)?");
    private static final Pattern LATITUDE = Pattern.compile("(?i)(.*[_ ])?(lat|latitude)([_ ].*)?");

    /** Nearer to a pole, a degree of longitude has next to no length. */
    private static final double FURTHEST = 85;

    private Range longitudes;
    private Range latitudes;

    private MapPlot(XYPlot plain) {
        super(plain.getDataset(), plain.getDomainAxis(), plain.getRangeAxis(), plain.getRenderer());
        this.longitudes = getDomainAxis().getRange();
        this.latitudes = getRangeAxis().getRange();
        setDomainGridlinesVisible(false);
        setRangeGridlinesVisible(false);
    }

    static boolean fits(Column across, Column up) {
        return across.kind().isNumber()
                && up.kind().isNumber()
                && LONGITUDE.matcher(across.name()).matches()
                && LATITUDE.matcher(up.name()).matches();
    }

    /** The same plot to scale, if its columns are coordinates in degrees. */
    static XYPlot ifMap(XYPlot plot, Column across, Column up) {
        return fits(across, up) && Math.abs(plot.getRangeAxis().getRange().getCentralValue()) < FURTHEST
                ? new MapPlot(plot)
                : plot;
    }

    /** The next drawing holds at least these. */
    void show(Range across, Range up) {
        longitudes = across;
        latitudes = up;
    }

    @Override
    public void draw(
            Graphics2D canvas,
            Rectangle2D area,
            @Nullable Point2D anchor,
            @Nullable PlotState parent,
            @Nullable PlotRenderingInfo info) {
        // The room that the ticks take depends on the ranges, so they are fitted twice.
        for (int pass = 0; pass < 2; pass++) {
            Rectangle2D inside = getInsets().createInsetRectangle(area);
            fit(getAxisOffset()
                    .createInsetRectangle(calculateAxisSpace(canvas, inside).shrink(inside, null)));
        }
        super.draw(canvas, area, anchor, parent, info);
    }

    /** Widens the direction that has room to spare. */
    private void fit(Rectangle2D pixels) {
        if (pixels.getWidth() < 1 || pixels.getHeight() < 1) {
            return;
        }
        double shortening = Math.cos(Math.toRadians(Math.min(FURTHEST, Math.abs(latitudes.getCentralValue()))));
        double degreesAPixel = Math.max(
                latitudes.getLength() / pixels.getHeight(), longitudes.getLength() * shortening / pixels.getWidth());
        centre(getDomainAxis(), longitudes, degreesAPixel * pixels.getWidth() / shortening);
        centre(getRangeAxis(), latitudes, degreesAPixel * pixels.getHeight());
    }

    private static void centre(ValueAxis axis, Range around, double length) {
        axis.setRange(
                new Range(around.getCentralValue() - length / 2, around.getCentralValue() + length / 2),
                /* turnOffAutoRange= */ true,
                /* notify= */ false);
    }
}
