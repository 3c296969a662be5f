package forager.export;

import forager.storage.Upload;
import forager.warehouse.Column;
import forager.warehouse.Result;
import forager.warehouse.Row;
import java.util.List;

/** Transfers' reports as rows. */
public final class Reports {
    private Reports() {}

    public static Result of(Upload.Report report) {
        return new Result(
                List.of(
                        new Column("blob", "string"),
                        new Column("bytes", "bigint"),
                        new Column("outcome", "string"),
                        new Column("file", "string")),
                report.outcomes().stream()
                        .map(each -> Row.of(
                                each.item().target().toString(),
                                each.bytes(),
                                each.sent() ? "uploaded" : "unchanged",
                                each.item().file().toString()))
                        .toList(),
                false);
    }
}
