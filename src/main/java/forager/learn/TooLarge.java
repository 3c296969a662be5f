package forager.learn;

import forager.job.Failure;
import forager.job.Quantities;
import forager.script.TableName;

/** The rows would not fit in memory. A sample of the given size would. */
public final class TooLarge extends Failure {
    private final transient TableName table;
    private final long rowsThatFit;

    TooLarge(TableName table, long rows, long rowsThatFit) {
        super(table + " has " + Quantities.count(rows, "row") + ", and there is memory to learn from "
                + Quantities.exact(rowsThatFit) + ". Sample it first: forager downsample " + table + " --size "
                + rowsThatFit);
        this.table = table;
        this.rowsThatFit = rowsThatFit;
    }

    public TableName table() {
        return table;
    }

    public long rowsThatFit() {
        return rowsThatFit;
    }
}
