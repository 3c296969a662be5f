package forager.present.chart;

import java.util.Optional;
import org.jfree.chart.plot.Plot;
import org.jfree.chart.title.Title;

/** @param note says what the plot leaves out, if anything */
record Drawing(Plot plot, Optional<Title> legend, String note) {
    Drawing noting(String more) {
        return new Drawing(plot, legend, (note + " " + more).strip());
    }
}
