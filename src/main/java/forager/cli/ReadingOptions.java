package forager.cli;

import forager.ingest.ReadOptions;
import picocli.CommandLine.Option;

/** What {@code load} and {@code import} both need to be told of some files. */
final class ReadingOptions {
    @Option(names = "--set-aside", description = "Keep broken rows in a file, and bring in the rest.")
    private boolean setAside;

    @Option(names = "--date-order", paramLabel = "day-first|month-first", description = "For dates such as 01/02/2013.")
    private String dateOrder = "auto";

    @Option(names = "--encoding", paramLabel = "utf-8|utf-16|latin-1", description = "Default: utf-8.")
    private String encoding = "utf-8";

    ReadOptions get() {
        return new ReadOptions(setAside, ReadOptions.DateOrder.parse(dateOrder), ReadOptions.Encoding.parse(encoding));
    }
}
