package forager.present.results;

public final class Html {
    private Html() {}

    /** Safe between tags, and inside an attribute's double quotes. */
    public static String escape(String text) {
        return text.replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;")
                .replace("\"", "&quot;");
    }
}
