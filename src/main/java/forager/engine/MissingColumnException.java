package forager.engine;

import java.util.List;

/** A statement named a column that does not exist. */
public final class MissingColumnException extends StatementRefusedException {
    private final String name;
    private final transient List<String> candidates;

    /** @param candidates columns that the engine says do exist there */
    public MissingColumnException(String name, List<String> candidates, String message, Throwable cause) {
        super(Reason.OTHER, message, cause);
        this.name = name;
        this.candidates = candidates;
    }

    /** Without its table. */
    public String name() {
        return name;
    }

    public List<String> candidates() {
        return candidates;
    }
}
