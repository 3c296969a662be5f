package forager.export;

import forager.storage.TransferReport;
import forager.warehouse.Column;
import forager.warehouse.Result;
import forager.warehouse.Row;
import java.util.List;
import java.util.Locale;

/** Transfers' reports as rows. */
public final class Reports {
    private Reports() {}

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
