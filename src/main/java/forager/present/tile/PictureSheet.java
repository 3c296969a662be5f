package forager.present.tile;

import forager.present.chart.Palette;
import java.awt.Font;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.util.List;
import org.jfree.chart.ChartUtils;

/** Tiles as one PNG, in two columns. */
public final class PictureSheet {
    private static final int WIDTH = 760;
    private static final int HEIGHT = 360;
    private static final int MARGIN = 14;
    private static final int SCALE = 2;

    /** @param title empty for a picture that stands under a heading already */
    public record Entry(String title, String caption, Picture picture) {}

    private PictureSheet() {}

    public static byte[] png(List<Entry> entries) throws IOException {
        int width = WIDTH * Math.max(1, Math.min(2, entries.size()));
        int height = HEIGHT * Math.max(1, (entries.size() + 1) / 2);
        BufferedImage image = new BufferedImage(width * SCALE, height * SCALE, BufferedImage.TYPE_INT_RGB);
        Graphics2D canvas = image.createGraphics();
        canvas.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
        canvas.scale(SCALE, SCALE);
        canvas.setColor(Palette.LIGHT.background());
        canvas.fillRect(0, 0, width, height);
        for (int i = 0; i < entries.size(); i++) {
            Graphics2D own = (Graphics2D)
                    canvas.create(i % 2 * WIDTH + MARGIN, i / 2 * HEIGHT + MARGIN, WIDTH - MARGIN, HEIGHT - MARGIN);
            int heading = entries.get(i).title.isEmpty() ? 0 : 44;
            if (heading > 0) {
                Pen pen = new Pen(own, Palette.LIGHT, List.of());
                pen.write(
                        pen.shortened(entries.get(i).caption, WIDTH - 2 * MARGIN), 0, 28, 0, Palette.LIGHT.mutedText());
                own.setFont(Palette.FONT.deriveFont(Font.BOLD, 16f));
                pen.write(entries.get(i).title, 0, 10, 0, Palette.LIGHT.text());
            }
            own.translate(0, heading);
            entries.get(i).picture.draw(own, WIDTH - 2 * MARGIN, HEIGHT - 2 * MARGIN - heading, Palette.LIGHT);
            own.dispose();
        }
        canvas.dispose();
        return ChartUtils.encodeAsPNG(image);
    }
}
