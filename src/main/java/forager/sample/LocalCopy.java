package forager.sample;

import forager.export.Destination;
import forager.export.Export;
import forager.job.Consent;
import forager.job.Progress;
import forager.script.Digests;
import forager.script.TableName;
import forager.warehouse.Claim;
import forager.warehouse.GeneratedData;
import forager.warehouse.Mark;
import forager.warehouse.Origin;
import forager.warehouse.Provenance;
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
        Mark.Data data;
        try (Session session = from.open(progress)) {
            table = session.catalog().get(name);
            data = GeneratedData.of(session.catalog(), table);
        }
        GeneratedData.requireKeptApart(data, target);
        Fetch fetch = file -> new Export(home).table(from, name, Destination.file(file), progress);
        boolean partitioned =
                table.partitionColumns().size() == 1 && table.allColumns().size() > 1;
        Optional<Mark> sample = table.mark().filter(mark -> mark.role() == Mark.Role.SAMPLE);
        if (sample.isEmpty()) {
            Mark mark = Mark.ofWholeTable(
                    Mark.Role.COPY, Provenance.of(Origin.UNKNOWN, name + " on " + from.name()), table.withheld(), data);
            return copy(fetch, claimForCopy(target, consent, progress), partitioned, mark, progress);
        }
        Provenance source = copied(sample.get().whole(), from);
        Claim claim;
        Provenance.Standing standing;
        try (Session session = local.open(progress)) {
            claim = Claim.of(session.catalog(), target, Mark.Role.SAMPLE);
            standing = claim.standing(session, source, consent);
        }
        Mark mark = Mark.ofWholeTable(claim.role(), source, table.withheld(), data);
        return claim.write(
                standing,
                Sampler.otherSample(claim),
                onLocal(consent),
                allowed -> copy(fetch, allowed, partitioned, mark, progress));
    }

    /** The same settings draw other rows on another cluster. */
    private static Provenance copied(Provenance sample, Warehouse from) {
        return Provenance.of(
                sample.origin().isKnown()
                        ? sample.origin()
                                .with("connection", Digests.of(from.name()).substring(0, 16))
                        : Origin.UNKNOWN,
                sample.description());
    }

    private static Consent onLocal(Consent consent) {
        return question -> consent.require("On Local, " + question);
    }

    /** Asks at once if the table holds an earlier copy. */
    public Claim claimForCopy(TableName target, Consent consent, Progress progress) {
        return Claim.agreed(local, target, Mark.Role.COPY, "a copy", onLocal(consent), progress);
    }

    public long result(RowSource rows, OptionalLong expected, Mark.Data data, Claim claim, Progress progress)
            throws IOException {
        GeneratedData.requireKeptApart(data, claim.name());
        progress.step("Fetching every row");
        Mark mark = Mark.ofWholeTable(claim.role(), Provenance.of(Origin.UNKNOWN, "a query's result"), List.of(), data);
        return copy(
                file -> new Export(home).save(rows, expected, Destination.file(file), progress),
                claim,
                false,
                mark,
                progress);
    }

    private long copy(Fetch fetch, Claim claim, boolean partitioned, Mark mark, Progress progress) throws IOException {
        try (Scratch scratch = home.scratch()) {
            Path file = scratch.file("copy.parquet");
            long rows = fetch.to(file);
            progress.step("Writing " + claim.name() + " on Local");
            try (Session session = local.open(progress)) {
                String query = "FROM " + LocalSession.parquet(file);
                session.writer()
                        .replaceTable(Replacement.counted(
                                claim,
                                session.query(query + " LIMIT 0").columns(),
                                partitioned,
                                Replacement.Format.ORC,
                                List.of(query),
                                List.of(rows),
                                mark));
            }
            return rows;
        }
    }
}
