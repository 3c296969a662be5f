package forager.ui.result;

import forager.core.data.Column;
import forager.core.data.Result;
import forager.core.job.Failure;
import forager.core.job.Quantities;
import forager.core.job.Work;
import forager.core.sql.Redaction;
import forager.core.sql.SqlDialect;
import forager.core.sql.SqlStatement;
import forager.core.sql.StatementKind;
import forager.feature.explore.Explorer;
import forager.feature.pack.Fragments;
import forager.feature.pack.OwnPack;
import forager.present.chart.ChartGuess;
import forager.present.chart.ChartSpec;
import forager.present.chart.Charts;
import forager.present.chart.Figure;
import forager.present.chart.Labels;
import forager.present.chart.Palette;
import forager.present.results.ResultStore;
import forager.ui.common.AsyncState;
import forager.ui.common.DialogService;
import forager.ui.common.JobKind;
import forager.ui.common.Scope;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;

/** The chart of one result: a guess at first, and then whatever the user chooses. */
public final class ChartViewModel {
    static final List<ChartSpec.Kind> KINDS = List.of(
            ChartSpec.Kind.BAR,
            ChartSpec.Kind.STACKED,
            ChartSpec.Kind.LINE,
            ChartSpec.Kind.HISTOGRAM,
            ChartSpec.Kind.SCATTER,
            ChartSpec.Kind.HEATMAP);
    private static final int GUESSED_FROM = 1000;

    final StatementResult result;
    final ObjectProperty<ChartSpec.Kind> kind = new SimpleObjectProperty<>(ChartSpec.Kind.BAR);
    /** Each is empty for no column. */
    final StringProperty x = new SimpleStringProperty("");

    final StringProperty y = new SimpleStringProperty("");
    final StringProperty secondY = new SimpleStringProperty("");
    final StringProperty by = new SimpleStringProperty("");
    final AsyncState<Figure> figure;
    final StringProperty saved = new SimpleStringProperty("");

    private final AsyncState<ChartGuess> guess;
    private final ChartChoice choice;
    private boolean settling;
    private final Scope scope;
    private final DialogService dialogs;
    private final SqlDialect dialect;
    private final Supplier<Path> packsFolder;
    private final Supplier<Fragments> fragments;

    public ChartViewModel(
            Scope scope,
            DialogService dialogs,
            SqlDialect dialect,
            Supplier<Path> packsFolder,
            Supplier<Fragments> fragments,
            StatementResult result,
            ChartChoice choice) {
        this.choice = choice;
        this.scope = scope;
        this.dialogs = dialogs;
        this.dialect = dialect;
        this.packsFolder = packsFolder;
        this.fragments = fragments;

        this.result = result;
        this.figure = scope.state(JobKind.MINOR);
        this.guess = scope.state(JobKind.MINOR);
        guess.whenDone(
                columns -> adopt(choice.forResult(result.store().columns()).or(columns::best)));
        kind.subscribe((before, now) -> {
            if (!settling) {
                // The columns stay, if this kind can draw them.
                adopt(spec().filter(same -> same.canDraw(result.store().columns()))
                        .or(() -> guess.value().flatMap(columns -> columns.ofKind(now))));
                spec().ifPresent(choice::remember);
            }
        });
        Stream.of(x, y, secondY, by)
                .forEach(column -> column.subscribe((before, now) -> {
                    if (!settling) {
                        spec().ifPresent(choice::remember);
                        draw();
                    }
                }));
        scope.own(result.fetching().subscribe(fetching -> {
            if (!fetching) {
                guess();
            }
        }));
    }

    private void guess() {
        ResultStore store = result.store();
        guess.start(
                "Choosing a chart",
                progress -> new ChartGuess(
                        new Result(store.columns(), store.read(0, GUESSED_FROM, progress), /* cutOff= */ false)));
    }

    private void adopt(Optional<ChartSpec> spec) {
        settling = true;
        spec.ifPresent(chosen -> kind.set(chosen.kind()));
        x.set(spec.map(chosen -> chosen.x().get(0)).orElse(""));
        y.set(spec.flatMap(chosen -> chosen.y().stream().findFirst()).orElse(""));
        secondY.set(
                spec.flatMap(chosen -> chosen.y().stream().skip(1).findFirst()).orElse(""));
        by.set(spec.flatMap(ChartSpec::by).orElse(""));
        settling = false;
        draw();
    }

    boolean takesSecondY() {
        return kind.get() != ChartSpec.Kind.HISTOGRAM
                && kind.get() != ChartSpec.Kind.HEATMAP
                && by.get().isEmpty()
                && !y.get().isEmpty();
    }

    /** Empty until the columns that this kind needs are chosen. */
    private Optional<ChartSpec> spec() {
        if (x.get().isEmpty() || (kind.get().needsY() && y.get().isEmpty())) {
            return Optional.empty();
        }
        List<String> ys = Stream.of(y.get(), takesSecondY() ? secondY.get() : "")
                .filter(name -> !name.isEmpty())
                .distinct()
                .toList();
        Optional<String> series = by.get().isEmpty() ? Optional.empty() : Optional.of(by.get());
        return Optional.of(new ChartSpec(kind.get(), List.of(x.get()), ys, series, /* diagonal= */ false));
    }

    private void draw() {
        ResultStore store = result.store();
        ChartSpec spec = spec().orElse(null);
        if (spec == null) {
            figure.reset();
            return;
        }
        figure.start("Drawing the chart", progress -> {
            List<Column> columns = store.columns().stream()
                    .filter(column -> spec.columns().contains(column.name()))
                    .toList();
            return Charts.prepare(spec, columns, store.source(columns, progress), Labels.NONE, store.isCutOff());
        });
    }

    void savePicture() {
        Figure drawn = figure.value().orElseThrow();
        dialogs.fileToSave("chart", "png").ifPresent(file -> {
            Work<String> saving = progress -> {
                Charts.savePng(List.of(drawn.draw(Palette.LIGHT)), file);
                return "Saved " + file;
            };
            scope.run("Save " + file.getFileName(), saving, saved::set);
        });
    }

    void saveAsExploration(String title, String question, Runnable packsChanged) {
        spec().ifPresent(spec ->
                scope.run("Save the exploration", progress -> saveInPack(title, question, spec), said -> {
                    saved.set(said);
                    packsChanged.run();
                }));
    }

    private String saveInPack(String title, String question, ChartSpec spec) throws IOException {
        String sql = result.sql();
        if (SqlStatement.of(sql, dialect).kind() != StatementKind.READ) {
            throw new Failure("An exploration is a query that only reads, and uses none of the server's variables.");
        }
        if (result.hasSecret() || !Redaction.of(sql, dialect).text().equals(sql)) {
            throw new Failure("The query seems to hold a password or a key, which Forager does not write into a pack.");
        }
        OwnPack pack = new OwnPack(packsFolder.get(), result.database());
        String name = pack.save(title, question, dialect, sql, spec, fragments.get(), dialogs.consent());
        String limit = " There it draws the first " + Quantities.count(Explorer.ROW_LIMIT, "row") + ".";
        return "Saved as " + pack.name() + "/" + name + ". It is under Packs."
                + (result.store().size() > Explorer.ROW_LIMIT ? limit : "");
    }
}
