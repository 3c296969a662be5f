package forager.present.chart;

import java.util.Optional;
import org.jfree.chart.plot.Plot;
import org.jfree.chart.title.Title;

/** @param note says what the plot leaves out, if anything */
record Drawing(Plot plot, Optional<Title> legend, String note) {
    /** With a legend if there are several series. */
    static Drawing ofSeries(Plot plot, int series, String note, Palette palette) {
        return new Drawing(plot, series > 1 ? Optional.of(Charts.legend(plot, palette)) : Optional.empty(), note);
    }

    Drawing noting(String more) {
        return new Drawing(plot, legend, (note + " " + more).strip());
    }
}
