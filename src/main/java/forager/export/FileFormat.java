package forager.export;

import forager.job.BadRequest;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;

/** What rows can be saved as. A file's extension chooses. */
public enum FileFormat {
    CSV("CSV"),
    PARQUET("Parquet"),
    XLSX("Excel workbook"),
    JSONL("JSON Lines"),
    JSON("JSON"),
    /** A folder. */
    MLTABLE("MLTable for Azure ML");

    public static final String EXTENSIONS = ".csv, .parquet, .xlsx, .jsonl, .json or .mltable";

    private final String title;

    FileFormat(String title) {
        this.title = title;
    }

    /** Refuses an unknown format before any work is done. */
    public static FileFormat of(Path file) {
        return Arrays.stream(values())
                .filter(format -> file.toString().toLowerCase(Locale.ROOT).endsWith("." + format.extension()))
                .findFirst()
                .orElseThrow(() -> new BadRequest(
                        "Cannot tell which format to give " + file + ". End its name in " + EXTENSIONS + "."));
    }

    public String title() {
        return title;
    }

    public String extension() {
        return name().toLowerCase(Locale.ROOT);
    }
}
