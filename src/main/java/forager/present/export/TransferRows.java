package forager.present.export;

import forager.core.data.Result;
import forager.core.data.Row;
import forager.store.FilePair;
import forager.store.TransferReport;
import java.util.Locale;

/** Transfers' reports as rows. */
public final class TransferRows {
    private TransferRows() {}

    public static Result of(TransferReport report) {
        String moved = report.verb().toLowerCase(Locale.ROOT);
        return Result.of("blob string, bytes bigint, outcome string, file string", report.outcomes(), each -> {
            FilePair pair = each.pair();
            return Row.of(
                    pair.blob().toString(),
                    each.bytes(),
                    each.moved() ? moved : "unchanged",
                    pair.file().toString());
        });
    }
}
