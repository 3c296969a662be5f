package forager.files;

import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A record of a text file, or a row of a sheet.
 *
 * @param number from 1, as an editor or a spreadsheet shows it
 * @param cells null where there is nothing, and empty for an empty text
 * @param numbers the cells that a sheet stores as numbers. Their text has a decimal point, and no groups
 * @param merged the cells that are merged with the one to their left, and so are null
 * @param declaredTotal whether the workbook says that this is its table's row of totals
 */
record Line(long number, List<@Nullable String> cells, BitSet numbers, BitSet merged, boolean declaredTotal) {}
