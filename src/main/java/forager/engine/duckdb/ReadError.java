package forager.engine.duckdb;

import static forager.engine.Dialects.DUCKDB;

import forager.core.job.Failure;
import forager.engine.StatementRefusedException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What an error of DuckDB's says about a file that it was reading. It has no error codes, so its wording is matched here. */
public record ReadError(StatementRefusedException refusal) {
    private static final String ABOUT_FILES =
            "(?s)(Invalid|IO|Conversion|Not implemented|INTERNAL|Serialization|Out of Memory)[\\w ]* Error: .*";
    private static final Pattern MALFORMED_JSON =
            Pattern.compile("Malformed JSON in file .*, at byte \\d+ in (line|record/value) (\\d+): ([^.]*)");

    /** The first that matches counts. A pattern's group is the problem's detail. */
    public enum ParquetCause {
        NOT_PARQUET("magic bytes|too small to be a Parquet"),
        ENCRYPTED("is encrypted"),
        UNKNOWN_CODEC("compression codec \"(\\w+)"),
        UNKNOWN_ENCODING("(\\w+) encoding is only supported"),
        NOT_UTF8("value \"(.{0,60}).*\" is not valid UTF8"),
        NOT_JSON("Invalid JSON"),
        MAP_WITHOUT_VALUES("MAP_KEY_VALUE requires"),
        TIME_OUT_OF_RANGE("convert Timestamp|out of range in timestamp"),
        INT96_OVERFLOW("INT96 overflow in (.*)"),
        NO_COLUMNS("at least one non-root column"),
        OUT_OF_MEMORY("Out of Memory"),
        DAMAGED("TProtocolException|(?i:decompress|corrupt|out of buffer)"),
        OTHER("");

        private final String pattern;

        ParquetCause(String pattern) {
            this.pattern = pattern;
        }
    }

    public record ParquetProblem(ParquetCause cause, String detail) {}

    /** @param number from 1: of a line, or of an item of the file's array */
    public record MalformedJson(boolean isLine, long number, String problem) {}

    /** Empty unless the failure, or one of its causes, is a refused statement. */
    public static Optional<ReadError> behind(Failure failure) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof StatementRefusedException refusal) {
                return Optional.of(new ReadError(refusal));
            }
        }
        return Optional.empty();
    }

    /** An expression that fails its query with {@link ParquetCause#INT96_OVERFLOW}. */
    public static String int96Overflow(String column) {
        return "error(" + DUCKDB.quoteLiteral("INT96 overflow in " + column) + ")";
    }

    public boolean isOutOfMemory() {
        return refusal.reason() == StatementRefusedException.Reason.OUT_OF_MEMORY;
    }

    public boolean couldBeAboutAFile() {
        return refusal.getMessage().matches(ABOUT_FILES);
    }

    public boolean names(Path file) {
        return refusal.getMessage().contains(file.toAbsolutePath().toString());
    }

    public ParquetProblem inParquet(ScratchDb db, Path file) {
        if (refusal.getMessage().contains("TProtocolException") && hasEncryptedColumns(db, file)) {
            return new ParquetProblem(ParquetCause.ENCRYPTED, "");
        }
        String message = refusal.getMessage().replace(file.toAbsolutePath().toString(), "");
        for (ParquetCause cause : ParquetCause.values()) {
            Matcher found = Pattern.compile(cause.pattern).matcher(message);
            if (found.find()) {
                return new ParquetProblem(cause, found.groupCount() == 0 ? "" : found.group(1));
            }
        }
        throw new IllegalStateException("OTHER matches every message");
    }

    /** Behind a plain footer, they look like damage. DuckDB fails on the key's bytes when it is asked for the algorithm. */
    private static boolean hasEncryptedColumns(ScratchDb db, Path file) {
        String footer = "parquet_file_metadata(" + DuckDbSql.fileToRead(file) + ")";
        try {
            return db.row("SELECT encryption_algorithm FROM " + footer).get(0) != null;
        } catch (Failure e) {
            return e.getMessage().contains("Invalid unicode");
        }
    }

    public boolean isJsonRowTooLong() {
        return refusal.getMessage().contains("maximum_object_size");
    }

    public Optional<MalformedJson> malformedJson() {
        Matcher found = MALFORMED_JSON.matcher(refusal.getMessage());
        if (!found.find()) {
            return Optional.empty();
        }
        // DuckDB's count runs one ahead.
        long number = Long.parseLong(found.group(2)) - 1;
        return Optional.of(new MalformedJson(found.group(1).equals("line"), number, found.group(3)));
    }
}
