package forager.files;

import static java.util.stream.Collectors.joining;

import com.univocity.parsers.csv.CsvParser;
import com.univocity.parsers.csv.CsvParserSettings;
import de.siegmar.fastcsv.reader.AbstractBaseCsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import forager.core.job.Failure;
import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The records of separated text.
 *
 * @param start the file's first characters
 */
record CsvLines(TextFile text, String start, char separator, Quoting quoting) implements LineSource {
    /** No text has this character, so a file that is cut at it has one column. */
    static final char NO_SEPARATOR = '\uFDD1';

    private static final char NO_QUOTE = '\uFDD2';
    private static final char HIVE_SEPARATOR = '\u0001';
    private static final int MAX_ROW_LENGTH = 16_000_000;

    enum Quoting {
        DOUBLE,
        BACKSLASH,
        NONE
    }

    /** The quotes do not pair up as this quoting has them. */
    static final class BadQuote extends Failure {
        final long line;

        BadQuote(long line, String problem) {
            super("line " + line + " is broken: " + problem);
            this.line = line;
        }
    }

    static CsvLines of(DataFile file, ReadOptions options) throws IOException {
        TextFile text = new TextFile(file, options);
        String start = text.start(1 << 16);
        char separator = separatorOf(start, options);
        Quoting quoting = separator == HIVE_SEPARATOR ? Quoting.NONE : Quoting.DOUBLE;
        if (options.has(ReadOption.QUOTE)) {
            quoting = Quoting.valueOf(options.get(ReadOption.QUOTE).toUpperCase(Locale.ROOT));
        }
        return new CsvLines(text, start, separator, quoting);
    }

    private static char separatorOf(String start, ReadOptions options) {
        if (options.has(ReadOption.SEPARATOR)) {
            return options.get(ReadOption.SEPARATOR).charAt(0);
        }
        if (start.lines().limit(1).anyMatch(line -> line.indexOf(HIVE_SEPARATOR) >= 0)) {
            return HIVE_SEPARATOR;
        }
        String sample = start.lines()
                .skip(Math.max(0, options.firstHeaderLine() - 1))
                .limit(Math.min(120, options.lastLine()))
                .collect(joining("\n", "", "\n"));
        CsvParserSettings settings = new CsvParserSettings();
        settings.setDelimiterDetectionEnabled(true, ',', ';', '\t', '|');
        settings.setFormatDetectorRowSampleCount(120);
        settings.setReadInputOnSeparateThread(false);
        settings.setInputBufferSize(1 << 17);
        CsvParser parser = new CsvParser(settings);
        // Doubled quotes and apostrophes confuse the detector, so it is shown only separators and comment signs.
        parser.beginParsing(new StringReader(sample.replaceAll("\"[^\"]*\"|[^,;|\t\n#\"]+|\"", "x")));
        return parser.getDetectedFormat().getDelimiterString().charAt(0);
    }

    CsvLines withoutQuotes() {
        return with(separator, Quoting.NONE);
    }

    CsvLines with(char otherSeparator, Quoting otherQuoting) {
        return new CsvLines(text, start, otherSeparator, otherQuoting);
    }

    /** Hive writes no header, and \N for NULL. */
    boolean isFromHive() {
        return separator == HIVE_SEPARATOR || text.file().isClusterOutput();
    }

    /** Whether even numbers or names are quoted. Then "" is a missing value, and otherwise it is an empty text. */
    boolean quotesEverything() {
        String edge = "[\r\n" + (Character.isLetterOrDigit(separator) ? "" : "\\") + separator + "]";
        return Pattern.compile(edge + "\"-?\\d+(\\.\\d+)?\"" + edge + "|\\A\"\\w+\"" + edge)
                .matcher(start)
                .find();
    }

    @Override
    public void read(long from, Predicate<SourceLine> receiver) throws IOException {
        text.read(in -> {
            for (long line = 1; line < from && in.readLine() != null; ) {
                line++;
            }
            return read(in, from, receiver);
        });
    }

    /** One line by itself. It has no cells if it is no whole record. */
    SourceLine parse(String line) throws IOException {
        List<SourceLine> found = new ArrayList<>(List.of(new SourceLine(0, List.of())));
        try {
            read(new StringReader(line), 1, found::add);
        } catch (BadQuote partOfARecord) {
            return found.get(0);
        }
        return found.get(found.size() - 1);
    }

    private boolean read(Reader in, long from, Predicate<SourceLine> receiver) throws IOException {
        Records records = new Records(this, from - 1);
        try (CsvReader<SourceLine> csv = CsvReader.builder()
                .fieldSeparator(separator)
                .quoteCharacter(quoting == Quoting.NONE ? NO_QUOTE : '"')
                .commentCharacter('\u001e')
                .skipEmptyLines(false)
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                .trimWhitespacesAroundQuotes(quoting != Quoting.NONE && separator > ' ')
                .allowUnclosedQuote(false)
                .maxBufferSize(MAX_ROW_LENGTH)
                .build(records, quoting == Quoting.BACKSLASH ? new DoubledQuotes(in) : in)) {
            for (SourceLine line : csv) {
                if (!receiver.test(line)) {
                    return false;
                }
            }
            return true;
        } catch (CsvParseException e) {
            // FastCSV has this one exception for every fault, and only its wording tells them apart.
            if ((e + " " + e.getCause()).matches("(?is).*(buffer|size).*")) {
                throw new BadQuote(
                        records.line(),
                        "it is longer than 16 MB, the most that a row may be, or a quote is never closed.");
            }
            String advice = text.options().has(ReadOption.QUOTE) ? "" : ", or say that its quotes are plain text";
            throw new BadQuote(
                            records.line(), "a quote is never closed, or is out of place. Fix the file" + advice + ".")
                    .withOption("quotes are plain text", "--quote none");
        }
    }

    private static final class Records extends AbstractBaseCsvCallbackHandler<SourceLine> {
        private final long linesAbove;
        private final boolean keepsEmptyText;
        private final boolean fromHive;
        private List<@Nullable String> cells = new ArrayList<>();

        Records(CsvLines file, long linesAbove) {
            this.linesAbove = linesAbove;
            this.keepsEmptyText = !file.quotesEverything();
            this.fromHive = file.isFromHive();
        }

        long line() {
            return linesAbove + getStartingLineNumber();
        }

        @Override
        protected void handleField(int index, char[] buffer, int offset, int length, boolean quoted) {
            String text = new String(buffer, offset, length);
            cells.add((fromHive ? text.equals("\\N") : length == 0 && !(quoted && keepsEmptyText)) ? null : text);
        }

        @Override
        protected void handleEmpty() {
            cells.add(fromHive ? "" : null);
        }

        @Override
        protected SourceLine buildRecord() {
            SourceLine line = new SourceLine(line(), cells);
            cells = new ArrayList<>(line.size());
            return line;
        }
    }

    /** Inside quotes, Spark writes \" and \\. FastCSV knows only "". */
    private static final class DoubledQuotes extends Reader {
        private final Reader in;
        private boolean quoted;
        private int next = -1;

        DoubledQuotes(Reader in) {
            this.in = in;
        }

        @Override
        public int read(char[] buffer, int offset, int length) throws IOException {
            int filled = 0;
            while (filled < length) {
                int c = next >= 0 ? next : in.read();
                if (c < 0) {
                    return filled == 0 ? -1 : filled;
                }
                if (next >= 0) {
                    next = -1;
                } else if (c == '\\' && quoted) {
                    next = in.read();
                    c = next == '"' ? '"' : c;
                    next = next == '\\' ? -1 : next;
                } else {
                    quoted ^= c == '"';
                }
                buffer[offset + filled++] = (char) c;
            }
            return filled;
        }

        @Override
        public void close() throws IOException {
            in.close();
        }
    }
}
