package forager.present.chart;

import forager.core.data.Column;
import forager.core.data.Result;
import forager.core.data.RowSource;
import forager.core.home.PendingFile;
import forager.core.job.Failure;
import java.awt.Color;
import java.awt.Font;
import java.awt.Graphics2D;
import java.awt.Rectangle;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BiFunction;
import org.jfree.chart.ChartUtils;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.plot.Plot;
import org.jfree.chart.title.LegendTitle;
import org.jfree.chart.title.TextTitle;
import org.jfree.chart.ui.HorizontalAlignment;
import org.jfree.chart.ui.RectangleEdge;
import org.jfree.chart.ui.RectangleInsets;

/** Makes the chart that a {@link ChartSpec} describes, and saves charts as images. */
public final class Charts {
    private static final int PNG_WIDTH = 760;
    private static final int PNG_HEIGHT = 460;
    private static final int PNG_SCALE = 2;

    private Charts() {}

    /**
     * Reads the rows, several times if need be, and keeps no more of them than can be drawn. What was added up, binned or left
     * out is written under the chart.
     *
     * @param cutOff whether there were more rows than these
     */
    public static ChartData read(ChartSpec spec, List<Column> columns, RowSource rows, Labels labels, boolean cutOff) {
        ChartRows source = new ChartRows(columns, rows, labels);
        BiFunction<Palette, NumberStyle, Drawing> drawing = switch (spec.kind()) {
            case BAR, STACKED, SHARES, BOX -> CategoryTotals.of(spec, source)::draw;
            case LINE -> line(spec, source);
            case SCATTER -> new PointChart(spec, source)::draw;
            case HISTOGRAM -> Histogram.of(spec, source)::draw;
            case HEATMAP ->
                MapPlot.fits(
                                source.column(spec.x().get(0)),
                                source.column(spec.y().get(0)))
                        ? MapCells.of(spec, source)::draw
                        : CellTotals.of(spec, source)::draw;
            case RANKING -> {
                Result all = source.all();
                yield (palette, numbers) -> new CategoryChart(spec, all, labels, palette, numbers).draw();
            }
            case DENSITY -> {
                Result all = source.all();
                yield (palette, numbers) -> new GridChart(spec, all, palette, numbers).drawBins();
            }
        };
        String cut = cutOff ? "The result was cut off." : "";
        return style ->
                palette -> finish(drawing.apply(palette, style.numbers()).noting(cut), style.title(), palette);
    }

    private static BiFunction<Palette, NumberStyle, Drawing> line(ChartSpec spec, ChartRows rows) {
        if (!rows.isContinuous(spec.x().get(0))) {
            return CategoryTotals.of(spec, rows)::draw;
        }
        boolean eachRow = spec.measure().isAutomatic() && !spec.y().isEmpty();
        return eachRow ? new PointChart(spec, rows)::draw : LineTotals.of(spec, rows)::draw;
    }

    public static Figure prepare(ChartSpec spec, Result result, Labels labels) {
        return read(spec, result.columns(), result::sendTo, labels, result.cutOff())
                .styled(spec.style());
    }

    /** Of values that have been counted already. */
    public static Figure histogram(Column column, Bins bins, List<Long> counts) {
        return palette -> finish(
                new Histogram(column, bins, counts, Histogram.Tail.NONE, Histogram.Tail.NONE, 0)
                        .draw(palette, NumberStyle.AUTOMATIC),
                "",
                palette);
    }

    private static JFreeChart finish(Drawing drawing, String title, Palette palette) {
        Plot plot = drawing.plot();
        plot.setBackgroundPaint(palette.background());
        plot.setOutlineVisible(false);
        plot.setNoDataMessage("No rows");
        plot.setNoDataMessagePaint(palette.mutedText());
        JFreeChart chart = new JFreeChart(null, Palette.FONT, plot, /* createLegend= */ false);
        chart.setBackgroundPaint(palette.background());
        // The window and Java2D measure text differently, and a little room keeps labels from being cut.
        chart.setPadding(new RectangleInsets(2, 0, 0, 4));
        if (!title.isEmpty()) {
            chart.setTitle(text(title, Palette.FONT.deriveFont(Font.BOLD, 14f), palette.text()));
            chart.getTitle().setPadding(2, 4, 6, 4);
        }
        drawing.legend().ifPresent(chart::addSubtitle);
        if (!drawing.note().isBlank()) {
            TextTitle footnote = text(drawing.note().strip(), Palette.FONT, palette.mutedText());
            footnote.setPosition(RectangleEdge.BOTTOM);
            chart.addSubtitle(footnote);
        }
        return chart;
    }

    /** Adds the titles that a light chart needs outside the window. Its own title goes below them, unless it is the same. */
    public static JFreeChart titled(JFreeChart chart, String title, String subtitle) {
        TextTitle own = chart.getTitle();
        if (own != null && !own.getText().equals(title)) {
            chart.addSubtitle(0, own);
        }
        chart.setTitle(text(title, Palette.FONT.deriveFont(Font.BOLD, 16f), Palette.LIGHT.text()));
        chart.addSubtitle(0, text(subtitle, Palette.FONT, Palette.LIGHT.mutedText()));
        return padded(chart);
    }

    /** Adds the margin that a picture needs. */
    public static JFreeChart padded(JFreeChart chart) {
        chart.setPadding(new RectangleInsets(12, 12, 12, 12));
        return chart;
    }

    /** Several charts are laid out in two columns. */
    public static void savePng(List<JFreeChart> charts, Path file) throws IOException {
        PendingFile.write(file, png(charts));
    }

    public static byte[] png(List<JFreeChart> charts) throws IOException {
        int abreast = Math.min(2, charts.size());
        int width = PNG_WIDTH * abreast;
        int height = PNG_HEIGHT * ((charts.size() + 1) / 2);
        BufferedImage image = new BufferedImage(width * PNG_SCALE, height * PNG_SCALE, BufferedImage.TYPE_INT_RGB);
        Graphics2D canvas = image.createGraphics();
        canvas.scale(PNG_SCALE, PNG_SCALE);
        canvas.setColor(Palette.LIGHT.background());
        canvas.fillRect(0, 0, width, height);
        for (int i = 0; i < charts.size(); i++) {
            charts.get(i).draw(canvas, new Rectangle(i % 2 * PNG_WIDTH, i / 2 * PNG_HEIGHT, PNG_WIDTH, PNG_HEIGHT));
        }
        canvas.dispose();
        return ChartUtils.encodeAsPNG(image);
    }

    private static TextTitle text(String words, Font font, Color colour) {
        TextTitle title = new TextTitle(words, font);
        title.setPaint(colour);
        title.setTextAlignment(HorizontalAlignment.LEFT);
        title.setHorizontalAlignment(HorizontalAlignment.LEFT);
        return title;
    }

    static LegendTitle legend(Plot plot, Palette palette) {
        LegendTitle legend = new LegendTitle(plot);
        legend.setPosition(RectangleEdge.TOP);
        legend.setHorizontalAlignment(HorizontalAlignment.RIGHT);
        legend.setItemFont(Palette.FONT);
        legend.setItemPaint(palette.text());
        legend.setItemLabelPadding(new RectangleInsets(2, 2, 2, 14));
        return legend;
    }

    /** A column whose values can be drawn as lengths or colours. */
    static int numberColumn(Result result, String name) {
        int column = result.indexOf(name);
        if (!result.columns().get(column).kind().isNumber()) {
            String type = result.columns().get(column).type();
            throw new Failure("The chart needs numbers in " + name + ", which is " + type + ".");
        }
        return column;
    }
}
