package forager.feature.pipeline;

/** One activity in one window. */
public record Slice(Activity activity, TimeWindow window) {
    @Override
    public String toString() {
        return activity.name() + ", " + window;
    }
}
