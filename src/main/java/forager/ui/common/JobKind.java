package forager.ui.common;

/** Whether a job stays in the list of jobs, and whether closing its tab cancels it. */
public enum JobKind {
    /** A small read. It is listed only while it is slow, and is cancelled with its tab. */
    MINOR,
    /** It is listed, and is cancelled with its tab. */
    MAJOR,
    /** A small job that runs to its end, such as saving a setting. */
    MINOR_LASTING,
    /** It is listed, and runs to its end, such as a load. */
    LASTING;

    public boolean isMinor() {
        return this == MINOR || this == MINOR_LASTING;
    }

    boolean isLasting() {
        return this == LASTING || this == MINOR_LASTING;
    }
}
