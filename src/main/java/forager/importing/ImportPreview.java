package forager.importing;

import forager.warehouse.Column;
import forager.warehouse.Result;
import java.util.List;

/**
 * What the start of the first file would become.
 *
 * @param rows as they would be imported; if there is a problem, as the file has them
 * @param problem what would stop the import; empty if nothing in these rows would
 */
public record ImportPreview(String files, List<Column> inferred, Result rows, List<String> notes, String problem) {}
