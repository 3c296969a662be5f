package forager.sample;

import forager.export.Destination;
import forager.export.Export;
import forager.job.Consent;
import forager.job.Progress;
import forager.script.TableName;
import forager.warehouse.Claim;
import forager.warehouse.Mark;
import forager.warehouse.Replacement;
import forager.warehouse.RowSource;
import forager.warehouse.Session;
import forager.warehouse.Table;
import forager.warehouse.Warehouse;
import forager.warehouse.local.LocalSession;
import forager.workspace.Home;
import forager.workspace.Scratch;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/** Copies a table or a result into the Local warehouse, with its types. It goes through a file, so that Local is not held during a slow fetch. */
public final class LocalCopy {
    private interface Fetch {
        long to(Path parquet) throws IOException;
    }

    private final Home home;
    private final Warehouse local;

    public LocalCopy(Home home, Warehouse local) {
        this.home = home;
        this.local = local;
    }

    /** Returns the number of rows. The copy of a sample is a sample. */
    public long table(Warehouse from, TableName name, TableName target, Consent consent, Progress progress)
            throws IOException {
        Table table;
        try (Session session = from.open(progress)) {
            Claim.keepGeneratedRowsApart(Claim.isGenerated(session, name.database()) ? name.database() : "", target);
            table = session.catalog().get(name);
        }
        Optional<String> sample = table.mark()
                .filter(mark -> mark.role() == Mark.Role.SAMPLE)
                .map(mark -> mark.sources().getOrDefault(Mark.WHOLE_TABLE, ""));
        Claim claim = claim(target, sample.isPresent() ? Mark.Role.SAMPLE : Mark.Role.COPY, progress);
        if (sample.isPresent()) {
            Sampler.askToReplace(claim, sample.get(), question -> consent.require("On Local, " + question));
        } else {
            askToReplace(claim, consent);
        }
        return copy(
                file -> new Export(home).table(from, name, Destination.file(file), progress),
                claim,
                table.partitionColumns().size() == 1 && table.allColumns().size() > 1,
                sample.orElse(name + " on " + from.name()),
                table.withheld(),
                progress);
    }

    /** @param database the one that the rows come from; empty if that is not known */
    public Claim claimForResult(String database, TableName target, Consent consent, Progress progress) {
        Claim.keepGeneratedRowsApart(database, target);
        Claim claim = claim(target, Mark.Role.COPY, progress);
        askToReplace(claim, consent);
        return claim;
    }

    public long result(RowSource rows, OptionalLong expected, Claim claim, Progress progress) throws IOException {
        progress.step("Fetching every row");
        return copy(
                file -> new Export(home).save(rows, expected, Destination.file(file), progress),
                claim,
                false,
                "a query's result",
                List.of(),
                progress);
    }

    private Claim claim(TableName target, Mark.Role role, Progress progress) {
        try (Session session = local.open(progress)) {
            return Claim.of(session.catalog(), target, role);
        }
    }

    private static void askToReplace(Claim claim, Consent consent) {
        if (claim.existing().isPresent()) {
            consent.require("On Local, " + claim.name() + " already holds a copy of " + claim.source() + ".");
        }
    }

    private long copy(
            Fetch fetch, Claim claim, boolean partitioned, String source, List<String> withheld, Progress progress)
            throws IOException {
        try (Scratch scratch = home.scratch()) {
            Path file = scratch.file("copy.parquet");
            long rows = fetch.to(file);
            progress.step("Writing " + claim.name() + " on Local");
            try (Session session = local.open(progress)) {
                String query = "FROM " + LocalSession.parquet(file);
                session.writer()
                        .replaceTable(Replacement.counted(
                                session,
                                claim,
                                session.query(query + " LIMIT 0").columns(),
                                partitioned,
                                Replacement.Format.ORC,
                                List.of(query),
                                List.of(rows),
                                source,
                                withheld));
            }
            return rows;
        }
    }
}
