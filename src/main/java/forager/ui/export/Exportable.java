package forager.ui.export;

import forager.core.data.RowSource;
import forager.core.job.Progress;
import forager.core.sql.TableName;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;

/** Rows that can be saved whole. */
public sealed interface Exportable {
    /** Its name as a table on Local, whose second part is also its file's. */
    TableName name();

    /** What the user should know beforehand; empty if nothing. */
    default String caveat() {
        return "";
    }

    record WholeTable(TableName name) implements Exportable {}

    /**
     * @param source the table that the rows are made from, if that is known
     * @param count how many there are, if that is known
     */
    record Streamed(
            TableName name,
            Optional<TableName> source,
            OptionalLong count,
            String caveat,
            Function<Progress, RowSource> rows)
            implements Exportable {}

    static Exportable rows(TableName name, Optional<TableName> source, Function<Progress, RowSource> rows) {
        return new Streamed(name, source, OptionalLong.empty(), "", rows);
    }
}
