package forager.present.export;

import forager.core.job.BadRequest;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import java.util.stream.Stream;

/** What rows can be saved as. A file's extension chooses, and {@code .csv} by itself is raw. */
public enum FileFormat {
    /** With a byte order mark, without which Excel garbles accents, and with no text that a spreadsheet would run as a formula. */
    SPREADSHEET_CSV("CSV for spreadsheets", "csv", FileKind.CSV),
    CSV("Raw CSV", "csv", FileKind.CSV),
    PARQUET("Parquet", "parquet", FileKind.PARQUET),
    XLSX("Excel workbook", "xlsx", FileKind.WORKBOOK),
    JSONL("JSON Lines", "jsonl", FileKind.JSON_LINES),
    JSON("JSON", "json", FileKind.JSON_ROWS),
    /** A folder, whose rows are in Parquet. */
    MLTABLE("MLTable for Azure ML", "mltable", FileKind.PARQUET);

    public static final String EXTENSIONS = ".csv, .parquet, .xlsx, .jsonl, .json or .mltable";

    private final String title;
    private final String extension;
    private final FileKind kind;

    FileFormat(String title, String extension, FileKind kind) {
        this.title = title;
        this.extension = extension;
        this.kind = kind;
    }

    /** Refuses an unknown format before any work is done. */
    public static FileFormat of(Path file) {
        return of(file, CSV);
    }

    static FileFormat of(Path file, FileFormat preferred) {
        return Stream.concat(Stream.of(preferred), Arrays.stream(values()))
                .filter(format -> file.toString().toLowerCase(Locale.ROOT).endsWith("." + format.extension))
                .findFirst()
                .orElseThrow(() -> new BadRequest(
                        "Cannot tell which format to give " + file + ". End its name in " + EXTENSIONS + "."));
    }

    public String title() {
        return title;
    }

    public String extension() {
        return extension;
    }

    FileKind kind() {
        return kind;
    }
}
