package forager.cli;

import forager.files.ReadOption;
import forager.files.ReadOptions;
import java.util.Optional;
import picocli.CommandLine.Option;

/** What {@code load}, {@code import} and {@code predict} can be told of some files. */
final class ReadingOptions {

    @Option(names = "--sheet", paramLabel = "NAME", description = "Of a workbook. Default: the first that has a table.")
    private String sheet = "";

    @Option(
            names = "--encoding",
            paramLabel = "NAME",
            description = "Such as latin-1, utf-16 or shift_jis. Default: utf-8, or as a byte order mark says.")
    private String encoding = "";

    @Option(names = "--separator", paramLabel = "CHAR|tab", description = "Default: whichever the file has.")
    private String separator = "";

    @Option(
            names = "--quote",
            paramLabel = "double|backslash|none",
            description = "How a quote inside quotes is written, or none if quotes are plain text.")
    private String quote = "";

    @Option(
            names = "--header-line",
            paramLabel = "N|A-B",
            description = "Which line or lines are the header; 0 for none.")
    private String headerLine = "";

    @Option(
            names = "--last-line",
            paramLabel = "N",
            description = "The table's last row. No line up to it is taken for a total or a note.")
    private String lastLine = "";

    @Option(names = "--decimal", paramLabel = "point|comma", description = "For numbers such as 1,234.")
    private String decimal = "";

    @Option(
            names = "--date-order",
            paramLabel = "ORDER",
            description = "day-first, month-first or year-first, for dates such as 01/02/13.")
    private String dateOrder = "";

    @Option(
            names = "--years-from",
            paramLabel = "YEAR",
            description = "The earliest that a year of two digits can be, such as 1930.")
    private String yearsFrom = "";

    @Option(names = "--ignore-offsets", description = "Keep a time with an offset as it is written, and not as UTC.")
    private boolean ignoreOffsets;

    @Option(names = "--missing", paramLabel = "WORD,…", description = "The words that mean no value, in every column.")
    private Optional<String> missing = Optional.empty();

    @Option(names = "--no-fill", description = "Give a merged cell's value only to its first row.")
    private boolean noFill;

    @Option(names = "--trim", description = "Take the spaces off texts, and read an empty text as no value.")
    private boolean trim;

    @Option(names = "--all-text", description = "Infer no types.")
    private boolean allText;

    @Option(names = "--set-aside", description = "Keep broken rows in a file, and bring in the rest.")
    private boolean setAside;

    ReadOptions get() {
        return ReadOptions.DEFAULT
                .with(ReadOption.SHEET, sheet)
                .with(ReadOption.ENCODING, encoding)
                .with(ReadOption.SEPARATOR, separator)
                .with(ReadOption.QUOTE, quote)
                .with(ReadOption.HEADER_LINE, headerLine)
                .with(ReadOption.LAST_LINE, lastLine)
                .with(ReadOption.DECIMAL, decimal)
                .with(ReadOption.DATE_ORDER, dateOrder)
                .with(ReadOption.YEARS_FROM, yearsFrom)
                .with(ReadOption.MISSING, missing.map(words -> words + ",").orElse(""))
                .with(ReadOption.IGNORE_OFFSETS, String.valueOf(ignoreOffsets))
                .with(ReadOption.NO_FILL, String.valueOf(noFill))
                .with(ReadOption.TRIM, String.valueOf(trim))
                .with(ReadOption.ALL_TEXT, String.valueOf(allText))
                .with(ReadOption.SET_ASIDE, String.valueOf(setAside));
    }
}
