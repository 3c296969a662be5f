package forager.present.export;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;

/** The kinds of file that Forager saves, each with what an earlier output of that kind starts with. */
public enum FileKind {
    CSV("a CSV file", "(?!%PDF|PAR1|PK\\x03\\x04)[^\\x00]*+\\z"),
    SCRIPT("a script", "[^\\x00]*+\\z"),
    JSON_ROWS("a JSON array of rows", "\\s*+\\[\\s*+[{\\]]"),
    JSON_LINES("a JSON Lines file", "\\{[^\\n]*+(?<=\\})\\s*+(\\{|\\z)|\\{[^\\n]*+\\z"),
    PARQUET("a Parquet file", "PAR1"),
    WORKBOOK("a workbook", "PK\\x03\\x04"),
    PNG("a PNG picture", "\\x89PNG"),
    REPORT("a report of Forager's", "<!DOCTYPE html>.*default-src 'none'; img-src data:"),
    PIPELINE("a pipeline", "\\s*+\\{.*\"HDInsightHive\""),
    MODEL("a model", "PK\\x03\\x04.{26}model\\.json"),
    ONNX_MODEL("a model that Forager exported", ".{0,8}Forager"),
    XGBOOST_MODEL("an XGBoost model", "\\{.{0,16}learner"),
    MODEL_INPUTS("a description of a model's inputs", "\\{\\s*+\"target\""),
    SCORING_QUERY("a model that Forager exported", "-- [^\\n]*+\\n(--[^\\n]*+\\n)*+SELECT t\\.\\*,");

    private static final int LOOKED_AT = 4096;

    private final String title;
    private final String start;

    FileKind(String title, String start) {
        this.title = title;
        this.start = start;
    }

    String title() {
        return title;
    }

    /** An empty file is of every kind. */
    boolean describes(Path file) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            String head = new String(in.readNBytes(LOOKED_AT), StandardCharsets.ISO_8859_1);
            return head.isEmpty()
                    || Pattern.compile(start, Pattern.DOTALL).matcher(head).lookingAt();
        }
    }
}
