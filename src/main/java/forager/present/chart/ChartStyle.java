package forager.present.chart;

/**
 * What can change in a chart without its rows being read again.
 *
 * @param title empty for none
 */
public record ChartStyle(String title, NumberStyle numbers) {
    public static final ChartStyle DEFAULT = new ChartStyle("", NumberStyle.AUTOMATIC);

    public ChartStyle {
        // A pack keeps a chart on one line.
        title = title.replaceAll("\\R", " ").strip();
    }
}
