package forager.feature.importing;

import forager.core.data.Column;
import forager.core.data.Result;
import forager.files.Ambiguity;
import forager.files.FileOutline;
import forager.files.FileType;
import java.util.List;

/**
 * What the start of the first file would become.
 *
 * @param rows as they would be imported; if there is a problem, as the file has them
 * @param problem what would stop the import; empty if nothing in these rows would
 * @param choices each settles the problem
 * @param couldBeText the columns of numbers in which spellings such as 1.1 and 1.10 become one value
 */
public record ImportPreview(
        String files,
        FileType type,
        FileOutline outline,
        List<Column> inferred,
        Result rows,
        List<String> notes,
        String problem,
        List<Ambiguity.Choice> choices,
        List<String> couldBeText) {}
