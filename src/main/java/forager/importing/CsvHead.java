package forager.importing;

import static java.nio.charset.StandardCharsets.UTF_8;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The first records of a file, cut at one separator, and which of them is the header. DuckDB's sniffer is not asked for
 * that: it takes a padded title for the header, and skips good rows to get past a broken one.
 */
record CsvHead(char separator, List<List<String>> records) {
    /** For a file of one column. */
    static final char NO_SEPARATOR = '\u001f';

    private static final int RECORDS = 300;
    private static final Pattern NUMBER_OR_TIME = Pattern.compile("[+-]?[.,]?\\d[\\d.,:/ T-]*");
    private static final Pattern YEAR = Pattern.compile("(19|20)\\d\\d");

    static CsvHead read(Path file, char separator) throws IOException {
        List<List<String>> records = new ArrayList<>();
        try (CsvReader<CsvRecord> csv = CsvReader.builder()
                .fieldSeparator(separator)
                .commentCharacter('\u001e')
                .skipEmptyLines(false)
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                .trimWhitespacesAroundQuotes(separator != '\t' && separator != ' ')
                .ofCsvRecord(new InputStreamReader(Files.newInputStream(file), UTF_8))) {
            csv.stream()
                    .limit(RECORDS)
                    .forEach(each -> records.add(each.getFields().stream()
                            .map(field -> field.replace("\uFEFF", ""))
                            .toList()));
        } catch (CsvParseException broken) {
            // DuckDB says what is wrong, and where.
        }
        return new CsvHead(separator, records);
    }

    private static int filled(List<String> record) {
        return (int) record.stream().filter(field -> !field.isBlank()).count();
    }

    /** Up to its last field that is not blank. */
    private static int reach(List<String> record) {
        return IntStream.range(0, record.size())
                        .filter(i -> !record.get(i).isBlank())
                        .max()
                        .orElse(-1)
                + 1;
    }

    private static boolean isValue(String field) {
        return NUMBER_OR_TIME.matcher(field.strip()).matches();
    }

    private Stream<List<String>> filledFrom(int index) {
        return records.stream().skip(index).filter(record -> filled(record) > 0);
    }

    /** The commonest number of fields above one, and of two as common, the larger. */
    private int usualWidth(int from) {
        return filledFrom(from)
                .filter(record -> record.size() > 1)
                .collect(Collectors.groupingBy(List::size, Collectors.counting()))
                .entrySet()
                .stream()
                .max(Map.Entry.<Integer, Long>comparingByValue().thenComparing(Map.Entry.comparingByKey()))
                .map(Map.Entry::getKey)
                .orElse(1);
    }

    private int usualReach(int from) {
        int width = usualWidth(from);
        return filledFrom(from)
                .filter(record -> record.size() == width)
                .mapToInt(CsvHead::reach)
                .max()
                .orElse(0);
    }

    OptionalInt firstFilled() {
        return find(0, record -> filled(record) > 0);
    }

    private OptionalInt find(int from, Predicate<List<String>> wanted) {
        return IntStream.range(from, records.size())
                .filter(i -> wanted.test(records.get(i)))
                .findFirst();
    }

    /** Empty if this separator makes no table of the file. */
    OptionalInt header() {
        int reach = usualReach(0);
        OptionalInt wide =
                reach < 2 ? firstFilled() : find(0, record -> reach(record) > 1 && (filled(record) > 1 || reach == 2));
        if (wide.isEmpty() || separator == NO_SEPARATOR) {
            return firstFilled();
        }
        // A line that is narrower than the rows is a title, but only if another is plainly the header.
        int header = find(wide.getAsInt(), record -> reach(record) == reach && 2 * filled(record) >= reach).stream()
                .filter(this::isEvident)
                .findFirst()
                .orElse(wide.getAsInt());
        header = pastFullTitle(header, reach);
        if (titles(header).isEmpty() || isEvident(header)) {
            return records.get(header).size() > 1 ? OptionalInt.of(header) : OptionalInt.empty();
        }
        // Otherwise the lines above may be the header and rows of a file of one column, with commas in some values.
        boolean table = !looksLikeData(header)
                && records.get(header).size() > 1
                && hasRows(header)
                && filledFrom(header).allMatch(record -> record.size() > 1);
        return table ? OptionalInt.of(header) : OptionalInt.empty();
    }

    /** A title can be as wide as the table. An empty line and then words above numbers give it away. */
    private int pastFullTitle(int header, int reach) {
        return find(header + 1, record -> filled(record) > 0).stream()
                .filter(next -> next > header + 1
                        && filled(records.get(next)) == reach
                        && isEvident(next)
                        && !looksLikeData(header))
                .findFirst()
                .orElse(header);
    }

    /** Words, of which one has numbers or times below it. */
    private boolean isEvident(int header) {
        return records.get(header).stream().noneMatch(CsvHead::isValue)
                && IntStream.range(0, records.get(header).size()).anyMatch(column -> {
                    List<String> below = filledFrom(header + 1)
                            .filter(record -> record.size() > Math.max(1, column))
                            .map(record -> record.get(column))
                            .filter(field -> !field.isBlank())
                            .toList();
                    return !below.isEmpty()
                            && 2 * below.stream().filter(CsvHead::isValue).count() >= below.size();
                });
    }

    /** The line right above, if it could as well be a header whose last column has no name. */
    OptionalInt rival(int header) {
        int reach = reach(records.get(header));
        return IntStream.of(header - 1)
                .filter(above -> above >= 0
                        && reach > 2
                        && records.get(above).size() == records.get(header).size())
                .filter(above -> filled(records.get(above)) == reach - 1
                        && records.get(above).stream().allMatch(field -> !isValue(field) && !field.contains(":")))
                .findFirst();
    }

    boolean hasRows(int header) {
        return filledFrom(header + 1).findAny().isPresent();
    }

    boolean looksLikeData(int header) {
        return records.get(header).stream()
                .anyMatch(
                        field -> isValue(field) && !YEAR.matcher(field.strip()).matches());
    }

    List<String> titles(int header) {
        return records.subList(0, header).stream()
                .filter(record -> filled(record) > 0)
                .map(record -> String.join(String.valueOf(separator), record.subList(0, reach(record))))
                .toList();
    }

    /** The header, with blanks added or taken off where only it, or only the rows, end in a separator. */
    List<String> fields(int header) {
        List<String> written = records.get(header);
        int width = hasRows(header) && usualReach(header + 1) <= reach(written)
                ? Math.max(reach(written), usualWidth(header + 1))
                : written.size();
        return IntStream.range(0, width)
                .mapToObj(i -> i < written.size() ? written.get(i) : "")
                .toList();
    }

    /** How many records fit the header. */
    long fit() {
        return header().stream()
                .mapToLong(header -> filledFrom(header)
                        .filter(record -> record.size() == records.get(header).size())
                        .count())
                .sum();
    }
}
