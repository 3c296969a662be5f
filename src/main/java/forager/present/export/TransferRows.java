package forager.present.export;

import forager.core.data.Column;
import forager.core.data.Result;
import forager.core.data.Row;
import forager.store.TransferReport;
import java.util.List;
import java.util.Locale;

/** Transfers' reports as rows. */
public final class TransferRows {
    private TransferRows() {}

    public static Result of(TransferReport report) {
        String moved = report.verb().toLowerCase(Locale.ROOT);
        return new Result(
                List.of(
                        new Column("blob", "string"),
                        new Column("bytes", "bigint"),
                        new Column("outcome", "string"),
                        new Column("file", "string")),
                report.outcomes().stream()
                        .map(each -> Row.of(
                                each.pair().blob().toString(),
                                each.bytes(),
                                each.moved() ? moved : "unchanged",
                                each.pair().file().toString()))
                        .toList(),
                false);
    }
}
