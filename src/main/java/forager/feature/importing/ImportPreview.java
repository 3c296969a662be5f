package forager.feature.importing;

import forager.core.data.Column;
import forager.core.data.Result;
import forager.core.job.Failure;
import forager.files.Ambiguity;
import forager.files.FileOutline;
import forager.files.FileType;
import java.util.List;
import java.util.Optional;

/**
 * What the start of the first file would become.
 *
 * @param rows as they would be imported; if there is a problem, as the file has them
 * @param failure what would stop the import, if anything in these rows would
 * @param couldBeText the columns of numbers in which spellings such as 1.1 and 1.10 become one value
 */
public record ImportPreview(
        String files,
        FileType type,
        FileOutline outline,
        List<Column> inferred,
        Result rows,
        List<String> notes,
        Optional<Failure> failure,
        List<String> couldBeText) {
    public String problem() {
        return failure.map(Failure::getMessage).orElse("");
    }

    /** Each settles the problem. */
    public List<Ambiguity.Choice> choices() {
        return Ambiguity.choicesIn(failure.orElse(null));
    }
}
