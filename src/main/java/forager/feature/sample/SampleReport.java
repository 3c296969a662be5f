package forager.feature.sample;

import forager.core.data.Column;
import forager.core.data.Result;
import forager.core.data.Row;
import forager.core.job.Quantities;
import forager.core.sql.TableName;
import forager.present.chart.ChartSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * @param leftOut how many drawn rows were left out, by reason
 * @param shares each class's rows and share, in the table and in the sample
 */
public record SampleReport(TableName table, long rows, Map<String, Long> leftOut, Optional<Result> shares) {
    public static final ChartSpec SHARES_CHART = ChartSpec.parse("bar x=class y=table_percent,sample_percent");

    public long drawn() {
        return rows + leftOut.values().stream().mapToLong(Long::longValue).sum();
    }

    public String summary() {
        return table + " holds " + Quantities.count(rows, "row")
                + (leftOut.isEmpty() ? "." : " of the " + Quantities.exact(drawn()) + " drawn.");
    }

    public Result asResult() {
        List<Row> lines = new ArrayList<>(List.of(Row.of("drawn", drawn())));
        leftOut.forEach((reason, count) -> lines.add(Row.of("left out: " + reason, count)));
        lines.add(Row.of("kept", rows));
        return new Result(List.of(new Column("outcome", "string"), new Column("rows", "bigint")), lines, false);
    }
}
