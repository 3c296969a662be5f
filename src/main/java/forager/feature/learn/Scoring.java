package forager.feature.learn;

import forager.core.data.Column;
import forager.core.data.Row;
import forager.core.data.RowSink;
import forager.core.data.RowSource;
import forager.core.home.Home;
import forager.core.job.Failure;
import forager.core.job.Progress;
import forager.core.job.Quantities;
import forager.core.sql.TableName;
import forager.engine.Session;
import forager.engine.Table;
import forager.engine.Warehouse;
import forager.feature.importing.Importer;
import forager.feature.pack.TaskKind;
import forager.files.RawColumn;
import forager.files.ReadOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Rows with a model's predictions added: {@code prediction}; for two classes, the {@code probability} of class 1; and if the
 * model has categories, {@code unknown_categories}, which names the row's columns whose value it has not learnt.
 */
public record Scoring(ModelFile model, Progress progress) {
    static final String UNKNOWN_CATEGORIES = "unknown_categories";
    static final String BETWEEN_NAMES = ", ";
    private static final int BATCH = 5000;

    /** The columns that are added to the rows. */
    public static List<Column> addedColumns(ModelCard card) {
        TaskKind task = card.request().task();
        List<Column> added = new ArrayList<>();
        added.add(new Column("prediction", task == TaskKind.REGRESSION ? "double" : card.targetType()));
        if (task == TaskKind.BINARY) {
            added.add(new Column("probability", "double"));
        }
        if (card.hasCategories()) {
            added.add(new Column(UNKNOWN_CATEGORIES, "string"));
        }
        return added;
    }

    /** Whether a user means a table by this, and not a file. */
    public static boolean isTable(String source) {
        return source.matches("(?i)\\w+\\.(?!(csv|tsv|txt|jsonl?|ndjson|parquet|xlsx)$)\\w+")
                && !Files.exists(Path.of(source));
    }

    /** @param source a table of the warehouse, or a file or folder that an import can read with these options */
    public RowSource of(String source, Warehouse warehouse, Home home, ReadOptions options) {
        return isTable(source)
                ? table(warehouse, TableName.parse(source))
                : files(home, List.of(Path.of(source)), options);
    }

    private RowSource table(Warehouse warehouse, TableName name) {
        return of(sink -> {
            try (Session session = warehouse.open(progress)) {
                Table table = session.catalog().get(name);
                sources(table.allColumns());
                progress.step("Scoring " + name, 0.9);
                table.sendTo(session, sink);
            }
        });
    }

    /** The files are read as an import reads them, except that a column of categories stays text. */
    private RowSource files(Home home, List<Path> paths, ReadOptions options) {
        Set<String> texts = model.card().inputs().stream()
                .filter(input -> new Column("", input.type()).kind() == Column.Kind.TEXT)
                .map(input -> RawColumn.nameOf(input.column()))
                .collect(Collectors.toSet());
        return of(sink ->
                Importer.send(home, paths, options, texts, sink, progress).forEach(progress::notice));
    }

    private RowSource of(RowSource rows) {
        return sink -> {
            try (Predictor predictor = model.open()) {
                Batches batches = new Batches(predictor, sink);
                try {
                    rows.sendTo(batches);
                    batches.flush();
                    batches.warnOfUnknownValues();
                } finally {
                    batches.end();
                }
            }
        };
    }

    /** For each input, which of the columns it comes from. */
    private int[] sources(List<Column> columns) {
        ModelCard card = model.card();
        List<String> names = columns.stream().map(Column::name).toList();
        List<String> plainNames = names.stream().map(RawColumn::nameOf).toList();
        ToIntFunction<String> place =
                name -> names.contains(name) ? names.indexOf(name) : plainNames.indexOf(RawColumn.nameOf(name));
        List<String> missing = new ArrayList<>(card.features());
        missing.removeIf(name -> place.applyAsInt(name) >= 0);
        if (!missing.isEmpty()) {
            throw new Failure(
                    "The model needs the " + (missing.size() == 1 ? "column " : "columns ") + String.join(", ", missing)
                            + ", which these rows lack. They have " + Quantities.some(names) + ".");
        }
        return card.inputs().stream().map(ModelInput::column).mapToInt(place).toArray();
    }

    private final class Batches implements RowSink {
        private final Predictor predictor;
        private final RowSink sink;
        private final ModelCard card = model.card();
        private final TaskKind task = card.request().task();
        private final Column prediction = addedColumns(card).get(0);
        private final boolean marksRows = card.hasCategories();
        private final List<Object> classes =
                card.classes().stream().map(prediction.kind()::parse).toList();
        private final List<ToDoubleFunction<@Nullable Object>> coders =
                card.inputs().stream().map(ModelInput::coder).toList();
        private final List<Row> held = new ArrayList<>();
        private final long[] unknown = new long[coders.size()];
        private final String[] examples = new String[coders.size()];
        private int[] sources = new int[0];
        private boolean wanted = true;

        Batches(Predictor predictor, RowSink sink) {
            this.predictor = predictor;
            this.sink = sink;
        }

        @Override
        public void start(List<Column> columns) throws IOException {
            sources = sources(columns);
            List<Column> all = Column.withDistinctNames(
                    Stream.concat(columns.stream(), addedColumns(card).stream()).toList());
            if (!all.get(columns.size()).equals(prediction)) {
                progress.warn("The rows have a column named prediction already, so the model's is "
                        + all.get(columns.size()).name() + ".");
            }
            sink.start(all);
        }

        @Override
        public synchronized boolean accept(Row row) throws IOException {
            held.add(row);
            if (held.size() == BATCH) {
                flush();
            }
            return wanted;
        }

        synchronized void flush() throws IOException {
            if (wanted && !held.isEmpty()) {
                double[][] codes = new double[held.size()][sources.length];
                for (int at = 0; at < codes.length; at++) {
                    Row row = held.get(at);
                    Arrays.setAll(codes[at], i -> coders.get(i).applyAsDouble(row.get(sources[i])));
                }
                double[][] outputs = predictor.predict(codes);
                for (int i = 0; i < outputs.length && wanted; i++) {
                    List<@Nullable Object> values = new ArrayList<>(held.get(i).values());
                    double choice = Predictor.choice(outputs[i], task);
                    values.add(task == TaskKind.REGRESSION ? (Object) choice : classes.get((int) choice));
                    if (task == TaskKind.BINARY) {
                        values.add(outputs[i][0]);
                    }
                    if (marksRows) {
                        values.add(noteUnknownValues(held.get(i), codes[i]));
                    }
                    wanted = sink.accept(new Row(values));
                }
            }
            held.clear();
        }

        /** Counts the row's unknown categories, and returns their columns; null if it has none. A blank value is only missing. */
        private @Nullable String noteUnknownValues(Row row, double[] codes) {
            Set<String> columns = new LinkedHashSet<>();
            for (int i = 0; i < codes.length; i++) {
                ModelInput input = card.inputs().get(i);
                if (input.part() != ColumnPart.NUMBER
                        && Double.isNaN(codes[i])
                        && !Categories.fold(row.text(sources[i])).isEmpty()) {
                    columns.add(input.column());
                    if (unknown[i]++ == 0) {
                        examples[i] = row.text(sources[i]);
                    }
                }
            }
            return columns.isEmpty() ? null : String.join(BETWEEN_NAMES, columns);
        }

        synchronized void warnOfUnknownValues() {
            for (int i = 0; i < unknown.length; i++) {
                if (unknown[i] > 0) {
                    progress.warn("The model has not learnt the "
                            + card.inputs().get(i).name() + " of " + Quantities.count(unknown[i], "row")
                            + ", such as \"" + examples[i].replaceFirst("(?s)(?<=^.{60}).+", "…")
                            + "\". It counts as missing, and " + UNKNOWN_CATEGORIES + " marks each such row.");
                }
            }
        }

        /** Hive's rows come on a thread that can outlive a cancelled job, and must not reach a predictor that has been freed. */
        synchronized void end() {
            wanted = false;
        }
    }
}
