package forager.feature.sample;

import forager.core.data.RowSource;
import forager.core.home.Digests;
import forager.core.home.Home;
import forager.core.home.ScratchFolder;
import forager.core.job.Consent;
import forager.core.job.Progress;
import forager.core.sql.TableName;
import forager.engine.Origin;
import forager.engine.Provenance;
import forager.engine.Replacement;
import forager.engine.Session;
import forager.engine.Table;
import forager.engine.TableOwnership;
import forager.engine.Warehouse;
import forager.engine.WritePermit;
import forager.engine.duckdb.DuckDbSession;
import forager.present.export.Destination;
import forager.present.export.Export;
import forager.tables.GeneratedData;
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
        TableOwnership.Data data;
        try (Session session = from.open(progress)) {
            table = session.catalog().get(name);
            data = GeneratedData.of(session.catalog(), table);
        }
        GeneratedData.requireKeptApart(data, target);
        Fetch fetch = file -> new Export(home).table(from, name, Destination.file(file), progress);
        boolean partitioned =
                table.partitionColumns().size() == 1 && table.allColumns().size() > 1;
        Optional<TableOwnership> sample =
                table.ownership().filter(ownership -> ownership.role() == TableOwnership.Role.SAMPLE);
        if (sample.isEmpty()) {
            TableOwnership ownership = TableOwnership.ofWholeTable(
                    TableOwnership.Role.COPY,
                    Provenance.of(Origin.UNKNOWN, name + " on " + from.name()),
                    table.withheld(),
                    data);
            return copy(fetch, claimForCopy(target, consent, progress), partitioned, ownership, progress);
        }
        Provenance source = copied(sample.get().whole(), from);
        WritePermit permit;
        Provenance.Comparison comparison;
        try (Session session = local.open(progress)) {
            permit = WritePermit.of(session.catalog(), target, TableOwnership.Role.SAMPLE);
            comparison = permit.standing(session, source, consent);
        }
        TableOwnership ownership = TableOwnership.ofWholeTable(permit.role(), source, table.withheld(), data);
        return permit.write(
                comparison,
                Sampler.otherSample(permit),
                onLocal(consent),
                allowed -> copy(fetch, allowed, partitioned, ownership, progress));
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
    public WritePermit claimForCopy(TableName target, Consent consent, Progress progress) {
        return WritePermit.agreed(local, target, TableOwnership.Role.COPY, "a copy", onLocal(consent), progress);
    }

    public long result(
            RowSource rows, OptionalLong expected, TableOwnership.Data data, WritePermit permit, Progress progress)
            throws IOException {
        GeneratedData.requireKeptApart(data, permit.name());
        progress.step("Fetching every row");
        TableOwnership ownership = TableOwnership.ofWholeTable(
                permit.role(), Provenance.of(Origin.UNKNOWN, "a query's result"), List.of(), data);
        return copy(
                file -> new Export(home).save(rows, expected, Destination.file(file), progress),
                permit,
                false,
                ownership,
                progress);
    }

    private long copy(Fetch fetch, WritePermit permit, boolean partitioned, TableOwnership ownership, Progress progress)
            throws IOException {
        try (ScratchFolder scratch = home.scratch()) {
            Path file = scratch.file("copy.parquet");
            long rows = fetch.to(file);
            progress.step("Writing " + permit.name() + " on Local");
            try (Session session = local.open(progress)) {
                String query = "FROM " + DuckDbSession.parquet(file);
                session.writer()
                        .replaceTable(Replacement.counted(
                                permit,
                                session.query(query + " LIMIT 0").columns(),
                                partitioned,
                                Replacement.Format.ORC,
                                List.of(query),
                                List.of(rows),
                                ownership));
            }
            return rows;
        }
    }
}
