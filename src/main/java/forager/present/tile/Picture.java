package forager.present.tile;

import forager.present.chart.Palette;
import java.awt.Graphics2D;
import java.awt.geom.Rectangle2D;
import java.util.List;

/** What a tile shows. Drawing it takes no time. */
public sealed interface Picture permits BarList, ColumnPlot, CellGrid {
    List<Mark> marks();

    /** Returns where each mark can be clicked. */
    List<Rectangle2D> draw(Graphics2D canvas, double width, double height, Palette palette);

    /** The mark some steps to the right and down from another, or the nearest that there is. */
    default int neighbour(int mark, int right, int down) {
        return Math.max(0, Math.min(marks().size() - 1, mark + right + down));
    }
}
