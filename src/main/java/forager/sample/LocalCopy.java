package forager.sample;

import forager.export.Export;
import forager.job.Consent;
import forager.job.Progress;
import forager.warehouse.Claim;
import forager.warehouse.Mark;
import forager.warehouse.Session;
import forager.warehouse.Warehouse;
import forager.warehouse.local.LocalSession;
import forager.workspace.Home;
import forager.workspace.Scratch;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Copies a sample from a cluster into the Local warehouse, under the same name and with its types. */
public final class LocalCopy {
    private final Home home;
    private final Warehouse local;

    public LocalCopy(Home home, Warehouse local) {
        this.home = home;
        this.local = local;
    }

    public long copy(Warehouse cluster, SampleReport sample, Consent consent, Progress progress) throws IOException {
        Claim claim;
        try (Session session = local.open(progress)) {
            claim = Claim.of(session.catalog(), sample.table(), Mark.Role.SAMPLE);
        }
        Sampler.askToReplace(claim, sample.source(), question -> consent.require("On Local, " + question));

        // Through a file, so that Local is not held during a slow fetch.
        try (Scratch scratch = home.scratch()) {
            Path rows = scratch.file("sample.parquet");
            long count = new Export(home).table(cluster, sample.table(), sample.rows(), rows, progress);
            progress.step("Writing " + sample.table() + " on Local");
            try (Session session = local.open(progress)) {
                session.writer()
                        .replaceTable(
                                claim, List.of(), "FROM " + LocalSession.parquet(rows), sample.rows(), sample.source());
            }
            return count;
        }
    }
}
