package forager.feature.sample;

import forager.core.data.Column;
import forager.core.data.Result;
import forager.core.data.Row;
import forager.core.job.Consent;
import forager.core.job.Progress;
import forager.core.sql.SqlDialect;
import forager.core.sql.TableName;
import forager.engine.NewRows;
import forager.engine.Session;
import forager.engine.Table;
import forager.engine.Warehouse;
import forager.feature.pack.Pack;
import forager.feature.pack.SampleRecipe;
import forager.tables.DefaultNames;
import forager.tables.TablePublisher;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Draws samples into tables of the warehouse that holds the data. An earlier sample stays until the new one is whole. */
public record Sampler(Warehouse warehouse) {
    /** Away from its tables it is named for their database, since the pack's tasks find it by its name alone. */
    public TableName defaultTable(Pack pack, String database) {
        TableName table = DefaultNames.on(
                warehouse, new TableName(database, pack.sampleRecipe().table()));
        return table.database().equalsIgnoreCase(database) ? table : table.sibling(database + "_" + table.table());
    }

    public TableName defaultTable(TableName source) {
        return DefaultNames.on(warehouse, source.sibling(source.table() + "_sample"));
    }

    /** @throws NotWritableException before any row is read, if the user may not write that table */
    public SampleReport draw(Sample sample, TableName target, Consent consent, Progress progress) {
        progress.step("Looking at " + target);
        return sample.namingPack(() -> {
            TablePublisher publisher =
                    TablePublisher.prepare(warehouse, target, sample.read(), sample::describe, consent, progress);
            return publisher.publish(() -> {
                try (Session session = warehouse.open(progress)) {
                    return sample.drawing().run(session, progress, drawn -> {
                        publisher.withhold(drawn.withheld());
                        return session.writer()
                                .withTemporaryTable(
                                        target.database(),
                                        drawn.query(),
                                        held -> keep(session, drawn, held, publisher, progress));
                    });
                }
            });
        });
    }

    /** Writes the drawn rows that have none of the reasons to be left out. */
    private static SampleReport keep(
            Session session, Sample.Drawn drawn, Table held, TablePublisher publisher, Progress progress) {
        SqlDialect dialect = session.dialect();
        Optional<Result> shares = drawn.classes()
                .map(classes -> classes.whole()
                        .comparedWith(
                                ClassCounts.count(session, classes.fragments(), held, Optional.of(classes.column()))));
        progress.step("Counting the drawn rows", 0.3);
        String reason = drawn.reasons().isEmpty() ? "CAST(NULL AS STRING)" : SampleRecipe.LEFT_OUT;
        Map<String, Long> leftOut = new LinkedHashMap<>();
        drawn.reasons().forEach(each -> leftOut.put(each, 0L));
        long kept = 0;
        String counting = "SELECT reason, count(*) FROM (SELECT " + reason + " AS reason FROM "
                + dialect.quoteIdentifier(held.name()) + ") d GROUP BY reason";
        for (Row row : session.query(counting).rows()) {
            if (row.get(0) == null) {
                kept = row.count(1);
            } else {
                leftOut.put(row.text(0), row.count(1));
            }
        }
        List<Column> columns = held.columns().stream()
                .filter(column -> !column.name().equals(reason))
                .toList();
        String query = "SELECT " + dialect.names(columns) + " FROM " + dialect.quoteIdentifier(held.name()) + " WHERE "
                + reason + " IS NULL";
        publisher.write(session, NewRows.counted(columns, 0, List.of(query), List.of(kept)), progress);
        return new SampleReport(publisher.permit().name(), kept, leftOut, shares);
    }
}
