package forager.present.chart;

/** What a chart keeps of its rows. It can be drawn in any style. */
@FunctionalInterface
public interface ChartData {
    Figure styled(ChartStyle style);
}
