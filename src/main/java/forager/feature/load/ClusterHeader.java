package forager.feature.load;

import static forager.engine.Dialects.HIVE;
import static java.util.stream.Collectors.joining;

import forager.core.job.Failure;
import forager.feature.pack.Pack;
import forager.feature.pack.RawTable;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * The header of a file that only the cluster can read: the first line that has each of a table's columns as a whole field. If
 * there is none, the file's first line stands in, for the message.
 *
 * @param place the line's offset in the file, which tells it from a row with the same text
 */
record ClusterHeader(long place, String line) {
    private static final Pattern SEPARATOR = Pattern.compile("[,;|\t]");
    private static final int WITHIN_BYTES = 1 << 16;
    private static final int PLACE_DIGITS = 19;

    /** An aggregate over one file's {@code place} and {@code line}, for {@link #parse}. */
    static String finding(Pack pack) {
        String bareFields = "split(regexp_replace(lower(line), " + HIVE.quoteLiteral("[^\\p{L}\\p{N},;|\t]") + ", ''), "
                + HIVE.quoteLiteral(SEPARATOR.pattern()) + ")";
        String isHeader = pack.tables().stream()
                .map(table -> table.expected().stream()
                        .map(name ->
                                "array_contains(" + bareFields + ", " + HIVE.quoteLiteral(RawTable.bare(name)) + ")")
                        .collect(joining(" AND ")))
                .collect(joining(" OR "));
        return "min(CASE WHEN place < " + WITHIN_BYTES + " THEN concat(if(" + isHeader
                + ", 'a', 'b'), lpad(cast(place AS string), " + PLACE_DIGITS + ", '0'), line) END)";
    }

    static ClusterHeader parse(String found) {
        if (found.isEmpty()) {
            return new ClusterHeader(0, "");
        }
        return new ClusterHeader(
                Long.parseLong(found.substring(1, 1 + PLACE_DIGITS)), found.substring(1 + PLACE_DIGITS));
    }

    /** Empty for a header of one column. */
    Optional<String> separator() {
        return SEPARATOR.matcher(line).results().map(MatchResult::group).findFirst();
    }

    /** The columns in the file's order, as {@link HeaderMatcher} names them. */
    List<String> fields(String file, RawTable table) {
        List<String> written = List.of(SEPARATOR.split(line, -1));
        if (written.stream().allMatch(name -> table.columnHeaded(name).isEmpty())) {
            throw new Failure("In " + file + ", no header was found. The first line should name the columns "
                    + String.join(", ", table.expected()) + ". Nothing was loaded.");
        }
        try {
            return new HeaderMatcher(table).names(written);
        } catch (Failure e) {
            throw new Failure("In " + file + ", " + e.getMessage() + " Nothing was loaded.", e);
        }
    }
}
