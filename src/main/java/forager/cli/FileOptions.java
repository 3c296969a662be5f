package forager.cli;

import forager.importing.DecimalMark;
import forager.importing.ImportOptions;
import java.util.Optional;
import java.util.OptionalInt;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** How the user's own files are read. */
final class FileOptions {
    @Mixin
    private ReadingOptions reading = new ReadingOptions();

    @Option(names = "--separator", paramLabel = "CHAR|tab", description = "Default: whichever the file has.")
    private Optional<String> separator = Optional.empty();

    @Option(names = "--header-line", paramLabel = "N", description = "Which line is the header; 0 for none.")
    private Optional<Integer> headerLine = Optional.empty();

    @Option(names = "--decimal", paramLabel = "point|comma", description = "For numbers such as 1,234.")
    private Optional<String> decimal = Optional.empty();

    @Option(names = "--missing", paramLabel = "WORD,…", description = "The words that mean no value, in every column.")
    private Optional<String> missing = Optional.empty();

    @Option(names = "--sheet", paramLabel = "NAME", description = "Of a workbook. Default: the first that has rows.")
    private String sheet = "";

    @Option(names = "--all-text", description = "Infer no types.")
    private boolean allText;

    ImportOptions get() {
        return new ImportOptions(
                reading.get(),
                separator.map(ImportOptions::parseSeparator),
                headerLine.map(OptionalInt::of).orElse(OptionalInt.empty()),
                decimal.map(DecimalMark::parse),
                missing.map(ImportOptions::parseWords),
                sheet,
                allText);
    }
}
