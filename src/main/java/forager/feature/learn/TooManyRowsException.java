package forager.feature.learn;

import forager.core.job.Failure;
import forager.core.job.Quantities;
import forager.core.sql.TableName;

/** The rows would not fit in memory. A sample of the given size would. */
public final class TooManyRowsException extends Failure {
    private final transient TableName table;
    private final long rowsThatFit;

    TooManyRowsException(TableName table, long rows, long rowsThatFit) {
        super(table + " has " + Quantities.count(rows, "row") + ", and there is memory to learn from "
                + Quantities.exact(rowsThatFit) + ".");
        this.table = table;
        this.rowsThatFit = rowsThatFit;
    }

    /** The window offers a button instead. */
    @Override
    public String commandLineMessage() {
        return getMessage() + " Sample it first: forager downsample " + table + " --size " + rowsThatFit;
    }

    public TableName table() {
        return table;
    }

    public long rowsThatFit() {
        return rowsThatFit;
    }
}
