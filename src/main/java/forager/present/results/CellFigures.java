package forager.present.results;

import forager.core.data.Row;
import forager.core.data.RowSink;
import forager.core.job.Progress;
import forager.core.job.Quantities;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Optional;

/** The count, sum and mean of some cells. NULLs are skipped, and nothing is rounded on the way. */
public final class CellFigures implements RowSink {
    private long values;
    private long numbers;
    private BigDecimal finiteSum = BigDecimal.ZERO;

    /** Zero, unless there was a NaN or an infinity. */
    private double otherSum;

    private CellFigures() {}

    /** @param columns by their index */
    public static CellFigures of(Rows rows, List<Integer> columns, int from, int count, Progress progress)
            throws IOException {
        CellFigures figures = new CellFigures();
        rows.send(columns, from, count, figures, progress);
        return figures;
    }

    @Override
    public boolean accept(Row row) {
        for (Object value : row.values()) {
            values += value == null ? 0 : 1;
            if (value instanceof Number number) {
                numbers++;
                Optional<BigDecimal> finite = ColumnFormat.finite(number);
                if (finite.isPresent()) {
                    finiteSum = finiteSum.add(finite.get());
                } else {
                    otherSum += number.doubleValue();
                }
            }
        }
        return true;
    }

    private Number sum() {
        return Double.isFinite(otherSum) ? finiteSum : Double.valueOf(otherSum);
    }

    private Number mean() {
        if (!Double.isFinite(otherSum)) {
            return otherSum;
        }
        return finiteSum.divide(BigDecimal.valueOf(numbers), new MathContext(finiteSum.precision() + 16));
    }

    public String readable() {
        return "Count " + Quantities.exact(values)
                + (numbers == 0
                        ? ""
                        : " · Sum " + ColumnFormat.readable(sum()) + " · Mean " + ColumnFormat.readable(mean()));
    }

    /** A line for each figure, with a tab after its name. */
    public String exact() {
        Row figures = numbers == 0 ? Row.of() : Row.of(sum(), mean());
        return "Count\t" + values
                + (numbers == 0 || numbers == values ? "" : "\nNumbers\t" + numbers)
                + (numbers == 0 ? "" : "\nSum\t" + figures.text(0) + "\nMean\t" + figures.text(1));
    }
}
