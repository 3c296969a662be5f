package forager.feature.sample;

import forager.core.data.Column;
import forager.core.data.Row;
import forager.core.data.RowSink;
import forager.core.data.RowSource;
import forager.core.job.Consent;
import forager.core.job.Failure;
import forager.core.job.Progress;
import forager.core.sql.TableName;
import forager.engine.Session;
import forager.engine.TableOwnership;
import forager.engine.Warehouse;
import forager.feature.pack.SampleRecipe;
import forager.present.export.Destination;
import forager.present.export.Export;
import forager.tables.TablePublisher;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Draws a sample on a cluster straight to this computer. It writes nothing there, and so needs only the right to read. */
public record SampleStream(Warehouse cluster, Export export, LocalCopy localCopy) {
    private static final String CLASS = "forager_class";

    /** @param name stands for the sample in the report */
    public SampleReport toFile(Sample sample, TableName name, Destination file, Progress progress) {
        return fetch(sample, name, progress, (drawn, rows) -> export.save(rows, OptionalLong.empty(), file, progress));
    }

    public SampleReport toLocal(Sample sample, TableName target, Consent consent, Progress progress) {
        TableOwnership ownership;
        try (Session session = cluster.open(progress)) {
            ownership = sample.namingPack(() -> sample.describe(session.catalog()));
        }
        TablePublisher publisher = localCopy.prepareForSample(cluster, target, ownership, consent, progress);
        return fetch(sample, target, progress, (drawn, rows) -> {
            publisher.withhold(drawn.withheld());
            return localCopy.result(rows, OptionalLong.empty(), publisher, progress);
        });
    }

    private interface Saving {
        /** Returns the number of rows. */
        long save(Sample.Drawn drawn, RowSource rows) throws IOException;
    }

    private SampleReport fetch(Sample sample, TableName name, Progress progress, Saving saving) {
        try (Session session = cluster.open(progress)) {
            return sample.namingPack(() -> sample.drawing().run(session, progress, drawn -> {
                Tally tally = new Tally(drawn);
                try {
                    long kept = saving.save(drawn, sink -> send(session, drawn, tally.passingOnTo(sink)));
                    return new SampleReport(
                            name,
                            kept,
                            tally.leftOut,
                            drawn.classes()
                                    .map(classes -> classes.whole().comparedWith(ClassCounts.of(tally.classes))));
                } catch (IOException e) {
                    throw Failure.from(e);
                }
            }));
        }
    }

    private static void send(Session session, Sample.Drawn drawn, RowSink sink) {
        if (drawn.columns().isEmpty()) {
            session.run(drawn.query(), sink);
        } else if (drawn.classes().isEmpty()) {
            session.run(drawn.query(), drawn.columns(), sink);
        } else {
            String query = "SELECT %s, %s AS %s FROM (%s) sampled"
                    .formatted(
                            session.dialect().names(drawn.columns()),
                            drawn.classes().get().whole().expression(),
                            CLASS,
                            drawn.query());
            session.run(
                    query,
                    Stream.concat(drawn.columns().stream(), Stream.of(new Column(CLASS, "string")))
                            .toList(),
                    sink);
        }
    }

    /** Counts by the one column that is not the sample's: a pack's reason to leave a row out, or a table's class. */
    private static final class Tally {
        private final Sample.Drawn drawn;
        private final Map<String, Long> leftOut = new LinkedHashMap<>();
        private final Map<Optional<String>, Long> classes = new HashMap<>();
        private int extra;

        Tally(Sample.Drawn drawn) {
            this.drawn = drawn;
            drawn.reasons().forEach(reason -> leftOut.put(reason, 0L));
        }

        RowSink passingOnTo(RowSink sink) {
            if (drawn.reasons().isEmpty() && drawn.classes().isEmpty()) {
                return sink;
            }
            return RowSink.of(
                    columns -> {
                        extra = columns.stream()
                                .map(Column::name)
                                .toList()
                                .lastIndexOf(drawn.classes().isPresent() ? CLASS : SampleRecipe.LEFT_OUT);
                        if (extra < 0) {
                            throw new Failure("The pack's sample gives reasons, but has no column "
                                    + SampleRecipe.LEFT_OUT + ".");
                        }
                        sink.start(withoutExtra(columns));
                    },
                    row -> {
                        Optional<String> value =
                                Optional.ofNullable(row.get(extra)).map(String::valueOf);
                        if (drawn.classes().isPresent()) {
                            classes.merge(value, 1L, Long::sum);
                        } else if (value.isPresent()) {
                            leftOut.merge(value.get(), 1L, Long::sum);
                            return true;
                        }
                        return sink.accept(Row.of(withoutExtra(row.values()).toArray()));
                    });
        }

        private <T extends @Nullable Object> List<T> withoutExtra(List<T> all) {
            List<T> rest = new ArrayList<>(all);
            rest.remove(extra);
            return rest;
        }
    }
}
