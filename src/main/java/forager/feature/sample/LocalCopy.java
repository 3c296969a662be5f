package forager.feature.sample;

import forager.core.data.Column;
import forager.core.data.RowSource;
import forager.core.home.Digests;
import forager.core.home.Home;
import forager.core.home.ScratchFolder;
import forager.core.job.Consent;
import forager.core.job.Progress;
import forager.core.sql.TableName;
import forager.engine.NewRows;
import forager.engine.Origin;
import forager.engine.Provenance;
import forager.engine.Session;
import forager.engine.Table;
import forager.engine.TableOwnership;
import forager.engine.TableOwnership.Role;
import forager.engine.Warehouse;
import forager.engine.duckdb.DuckDbSql;
import forager.present.export.Destination;
import forager.present.export.Export;
import forager.tables.TablePublisher;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/** Copies a table or a result into the Local warehouse, with its types. It goes through a file, so that Local is not held during a slow fetch. */
public record LocalCopy(Home home, Warehouse local) {
    private interface Fetch {
        long to(Destination parquet) throws IOException;
    }

    /** Returns the number of rows. The copy of a sample is a sample. */
    public long table(Warehouse from, TableName name, TableName target, Consent consent, Progress progress)
            throws IOException {
        Table table;
        TableOwnership ownership;
        try (Session session = from.open(progress)) {
            table = session.catalog().get(name);
            Optional<TableOwnership> sample = table.ownership().filter(own -> own.role() == Role.SAMPLE);
            Provenance source = sample.map(own -> copied(own.whole(), from))
                    .orElse(Provenance.described(name + " on " + from.name()));
            ownership = TablePublisher.derivedFrom(
                    session.catalog(), table, sample.isPresent() ? Role.SAMPLE : Role.COPY, source);
        }
        int keys = table.partitionColumns().size() == 1 && table.allColumns().size() > 1 ? 1 : 0;
        return copy(
                file -> new Export(home).table(from, name, file, progress),
                prepare(target, ownership, consent, progress),
                keys,
                progress);
    }

    /** The same settings draw other rows on another cluster. */
    private static Provenance copied(Provenance sample, Warehouse from) {
        Origin origin = sample.origin();
        return Provenance.of(
                origin.isKnown()
                        ? origin.with("connection", Digests.of(from.name()).substring(0, 16))
                        : origin,
                sample.description());
    }

    private TablePublisher prepare(TableName target, TableOwnership ownership, Consent consent, Progress progress) {
        Consent onLocal = consent.isGiven() ? consent : question -> consent.require("On Local, " + question);
        return TablePublisher.prepare(local, target, List.of(), catalog -> ownership, onLocal, progress);
    }

    /** For a sample that has no table on its cluster. */
    TablePublisher prepareForSample(
            Warehouse from, TableName target, TableOwnership sample, Consent consent, Progress progress) {
        return prepare(
                target,
                TableOwnership.ofWholeTable(Role.SAMPLE, copied(sample.whole(), from), List.of(), sample.data()),
                consent,
                progress);
    }

    /** Asks at once if the table holds an earlier copy. */
    public TablePublisher prepareForResult(
            TableName target, TableOwnership.Data data, Consent consent, Progress progress) {
        return prepare(
                target,
                TableOwnership.ofWholeTable(Role.COPY, Provenance.described("a query's result"), List.of(), data),
                consent,
                progress);
    }

    public long result(RowSource rows, OptionalLong expected, TablePublisher target, Progress progress)
            throws IOException {
        progress.step("Fetching every row", 0.8);
        return copy(file -> new Export(home).save(rows, expected, file, progress), target, 0, progress);
    }

    private long copy(Fetch fetch, TablePublisher target, int keys, Progress progress) throws IOException {
        try (ScratchFolder scratch = home.scratch()) {
            Path file = scratch.file("copy.parquet");
            long rows = fetch.to(Destination.file(file));
            String query = "FROM " + DuckDbSql.parquet(file);
            return target.publish(() -> {
                try (Session session = local.open(progress)) {
                    List<Column> columns = session.query(query + " LIMIT 0").columns();
                    target.write(session, NewRows.counted(columns, keys, List.of(query), List.of(rows)), progress);
                    return rows;
                }
            });
        }
    }
}
