package forager.feature.dashboard;

/** What a click does with the values under it. */
public enum Picking {
    ONLY,
    /** Adds them to those that are picked, or takes them out again. */
    TOGGLE,
    EXCLUDE;

    public static Picking of(boolean excluding, boolean toggling) {
        return excluding ? EXCLUDE : toggling ? TOGGLE : ONLY;
    }
}
