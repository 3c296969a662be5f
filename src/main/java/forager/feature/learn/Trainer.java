package forager.feature.learn;

import static java.util.stream.Collectors.joining;

import forager.core.data.Column;
import forager.core.job.Failure;
import forager.core.job.Progress;
import forager.core.job.Quantities;
import forager.core.sql.SqlDialect;
import forager.core.sql.TableName;
import forager.engine.Partition;
import forager.engine.Session;
import forager.engine.Table;
import forager.engine.TableWriter;
import forager.engine.Warehouse;
import forager.feature.pack.Packs;
import forager.feature.pack.TaskKind;
import forager.feature.pack.Template;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Fetches a table's rows, learns from three quarters of them, evaluates on the rest and on the latest, and keeps the model.
 *
 * @param memory the bytes that the rows may take
 */
public record Trainer(Warehouse warehouse, ModelStore models, Packs packs, long memory) {
    private static final int MAX_COLUMNS = 1000;
    /** For each input of each row: its value, and its copy for XGBoost. */
    private static final int BYTES_A_CELL = 16;

    private static final int BYTES_A_ROW = 120;

    public ModelFile train(TrainRequest request, Progress progress) throws IOException {
        Map<String, String> leftOut = new LinkedHashMap<>();
        Dataset data;
        try (Session session = warehouse.open(progress)) {
            data = fetch(session, request, leftOut, progress);
        }
        progress.step("Preparing the features");
        List<String> classes = data.numberClasses();
        Splitter splitter = new Splitter(data, classes.size(), request.seed());
        Split split = splitter.atRandom();
        Features features = new Features(data, split.training());
        leftOut.putAll(features.leftOut());
        requireFeatures(features, leftOut);
        if (classes.isEmpty()) {
            data.target.requireInRange(split.training());
        } else if (!data.targetVaries(split.heldOut())) {
            throw new Failure("Only one class of " + data.target.column.name()
                    + " has more than one different row, so a model could not be judged.");
        }
        Experiment experiment = new Experiment(data, splitter, request, classes.size(), progress);
        try (Predictor model = experiment.learn(split, features, "row")) {
            ModelCard card = new ModelCard(
                    TableWriter.newId(),
                    Instant.now().toString(),
                    warehouse.name(),
                    request,
                    data.target.column.type(),
                    classes,
                    model.targetScaling(),
                    features.inputs(),
                    leftOut,
                    data.withoutTarget(),
                    experiment.evaluate(model, split, features, caveats(request.target())));
            progress.checkCancelled();
            return ModelFile.write(models.fileFor(card.id()), card, model);
        }
    }

    /** What the packs have to say of this target, which holds for a copy of their data under any name. */
    private Map<String, String> caveats(String target) {
        Map<String, String> caveats = new HashMap<>();
        packs.all().stream()
                .flatMap(pack -> pack.tasks().stream())
                .filter(task -> task.target().equalsIgnoreCase(target))
                .forEach(task -> caveats.putAll(task.caveats()));
        return caveats;
    }

    private Dataset fetch(Session session, TrainRequest request, Map<String, String> leftOut, Progress progress) {
        progress.step("Counting " + request.table(), 0.05);
        Table table = session.catalog().get(TableName.parse(request.table()));
        List<Column> columns = columns(table, request, leftOut);
        // A column that is no feature may still say which rows are the latest.
        List<Column> others = table.allColumns().stream()
                .filter(column -> leftOut.containsKey(column.name()) && TimeValues.mayBeIn(column))
                .toList();
        List<Partition> only = new ArrayList<>();
        if (!request.only().isEmpty()) {
            String[] sides = request.only().split("=", 2);
            only.add(new Partition(List.of(new Partition.Value(table.column(sides[0]), sides[1].strip()))));
        }
        SqlDialect dialect = session.dialect();
        String count = new Template("@count_rows()", packs.commonFragments()).render(dialect, Map.of());
        long rows = table.scan()
                .over(dialect, only, from -> session.row("SELECT " + count + " FROM " + from))
                .count(0);
        int inputs = 0;
        for (Column column : columns) {
            inputs += ColumnPart.of(column.kind()).size();
        }
        long times = table.allColumns().stream()
                .filter(column -> column.kind().isTime())
                .count();
        long fit = Math.min(
                memory / ((long) inputs * BYTES_A_CELL + times * Long.BYTES + BYTES_A_ROW), Integer.MAX_VALUE / inputs);
        if (rows > fit) {
            throw new TooManyRowsException(
                    table.name(), rows, new BigDecimal(fit, new MathContext(2, RoundingMode.DOWN)).longValue());
        }
        progress.step("Fetching " + Quantities.count(rows, "row"), 0.2);
        Dataset data = new Dataset(request, columns, others, (int) rows, progress);
        String selected = Stream.concat(
                        columns.stream().map(column -> table.value(column, dialect)),
                        others.stream().map(column -> startOf(column, table, dialect)))
                .collect(joining(", "));
        return table.scan().over(dialect, only, from -> {
            session.run("SELECT " + selected + " FROM " + from, data);
            return data;
        });
    }

    /** Enough of a column to tell whether it is a time. */
    private static String startOf(Column column, Table table, SqlDialect dialect) {
        String value = table.value(column, dialect);
        return column.kind() == Column.Kind.TEXT
                ? "substr(cast(" + value + " AS string), 1, " + (TimeValues.MAX_TEXT_LENGTH + 1) + ")"
                : value;
    }

    /** The target, and then the columns that may be features. */
    private static List<Column> columns(Table table, TrainRequest request, Map<String, String> leftOut) {
        Column target = table.column(request.target());
        boolean regression = request.task() == TaskKind.REGRESSION;
        if (regression
                ? !target.kind().isNumber()
                : ColumnPart.of(target.kind()).isEmpty()) {
            throw new Failure(target.name() + " is " + target.type() + ", which "
                    + (regression ? "is no number to regress on." : "cannot be classes."));
        }
        List<Column> excluded = request.exclude().stream().map(table::column).toList();

        List<Column> columns = new ArrayList<>(List.of(target));
        for (Column column : table.allColumns()) {
            if (column.equals(target)) {
                continue;
            }
            if (table.withheld().contains(column.name().toLowerCase(Locale.ROOT))) {
                leftOut.put(column.name(), "the sample records it as an id, or as giving the answer away");
            } else if (excluded.contains(column) || ColumnPart.of(column.kind()).isEmpty()) {
                leftOut.put(column.name(), excluded.contains(column) ? "it was excluded" : "it is nested or binary");
            } else {
                columns.add(column);
            }
        }
        if (columns.size() - 1 > MAX_COLUMNS) {
            throw new Failure("A model takes at most " + Quantities.count(MAX_COLUMNS, "column") + ". Exclude some.");
        }
        return columns;
    }

    private static void requireFeatures(Features features, Map<String, String> leftOut) {
        if (features.inputs().isEmpty()) {
            Stream<String> reasons = leftOut.keySet().stream().map(name -> " " + name + ": " + leftOut.get(name) + ".");
            throw new Failure(
                    "There is no column to learn from." + reasons.limit(6).collect(joining()));
        }
    }
}
