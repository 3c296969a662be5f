package forager.pipeline;

/** One activity in one window. */
public record Slice(Activity activity, Window window) {
    @Override
    public String toString() {
        return activity.name() + ", " + window;
    }
}
