package forager.importing;

import forager.ingest.ReadOptions;
import forager.job.BadRequest;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;

/**
 * What files cannot say for themselves. Each is worked out where it is not given.
 *
 * @param headerLine counted from 1; 0 if there is no header
 * @param missing the words that mean no value in every column, in place of the usual ones
 * @param sheet of a workbook; empty for the first that has rows
 * @param allText whether no column's type is inferred
 */
public record ImportOptions(
        ReadOptions read,
        Optional<Character> separator,
        OptionalInt headerLine,
        Optional<DecimalMark> decimalMark,
        Optional<List<String>> missing,
        String sheet,
        boolean allText) {
    public static final ImportOptions DEFAULT = new ImportOptions(
            ReadOptions.DEFAULT, Optional.empty(), OptionalInt.empty(), Optional.empty(), Optional.empty(), "", false);

    public static char parseSeparator(String typed) {
        if (typed.equalsIgnoreCase("tab") || typed.equals("\\t")) {
            return '\t';
        }
        if (!typed.matches("[\\x01-\\x7e&&[^\"\r\n]]")) {
            throw new BadRequest("The separator must be one character, such as ; or the word tab.");
        }
        return typed.charAt(0);
    }

    public static List<String> parseWords(String typed) {
        return Stream.of(typed.split(",", -1))
                .map(String::strip)
                .filter(word -> !word.isEmpty())
                .toList();
    }
}
