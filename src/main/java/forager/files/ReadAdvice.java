package forager.files;

/** What the reader's notes advise. The command line names the option for each. */
public final class ReadAdvice {
    public static final String OTHER_SHEET = "Choose another sheet";
    public static final String NO_FILL = "choose no fill";
    public static final String AS_TEXT = "give it the type string";
    public static final String AS_MISSING = "as a missing value";

    private ReadAdvice() {}
}
