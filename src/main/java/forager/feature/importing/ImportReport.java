package forager.feature.importing;

import static forager.engine.Dialects.HIVE;

import forager.core.data.Column;
import forager.core.data.Result;
import forager.core.data.Row;
import forager.core.job.Quantities;
import forager.core.sql.TableName;
import java.util.List;

/** @param changed false if the table already held these files' rows */
public record ImportReport(
        TableName table, int files, long rows, List<Column> columns, List<String> notes, boolean changed) {
    public String summary() {
        return changed
                ? "Imported " + Quantities.count(rows, "row") + " from " + Quantities.count(files, "file") + " into "
                        + table + ". The counts match the files."
                : "Nothing to do: " + table + " already holds these files.";
    }

    public Result asResult() {
        return Result.of(
                "column string, type string",
                columns,
                column -> Row.of(column.name(), HIVE.typeOf(column).replace("`", "")));
    }
}
