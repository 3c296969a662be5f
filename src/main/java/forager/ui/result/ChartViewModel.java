package forager.ui.result;

import forager.core.data.Column;
import forager.core.data.Result;
import forager.core.job.Failure;
import forager.core.job.Quantities;
import forager.core.sql.Redaction;
import forager.core.sql.SqlDialect;
import forager.core.sql.SqlStatement;
import forager.core.sql.StatementKind;
import forager.feature.explore.Explorer;
import forager.feature.pack.OwnPack;
import forager.present.chart.ChartGuess;
import forager.present.chart.ChartSpec;
import forager.present.chart.Charts;
import forager.present.chart.Figure;
import forager.present.chart.Labels;
import forager.present.chart.Palette;
import forager.present.results.ResultStore;
import forager.ui.common.AppContext;
import forager.ui.common.AsyncState;
import forager.ui.common.ConnectionContext;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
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

    final ConnectionContext site;
    final StatementResult answer;
    final ObjectProperty<ChartSpec.Kind> kind = new SimpleObjectProperty<>(ChartSpec.Kind.BAR);
    /** Each is empty for no column. */
    final StringProperty x = new SimpleStringProperty("");

    final StringProperty y = new SimpleStringProperty("");
    final StringProperty secondY = new SimpleStringProperty("");
    final StringProperty by = new SimpleStringProperty("");
    final AsyncState<Figure> figure;
    final StringProperty saved = new SimpleStringProperty("");

    private final AsyncState<ChartGuess> guess;
    private boolean settling;

    public ChartViewModel(ConnectionContext site, StatementResult answer) {
        this.site = site;
        this.answer = answer;
        this.figure = AsyncState.minor(site.app().jobs());
        this.guess = AsyncState.minor(site.app().jobs());
        guess.whenDone(columns -> adopt(columns.best()));
        kind.subscribe((before, now) -> {
            if (!settling) {
                adopt(guess.value().flatMap(columns -> columns.ofKind(now)));
            }
        });
        Stream.of(x, y, secondY, by).forEach(column -> column.subscribe((before, now) -> draw()));
        answer.fetching().subscribe(fetching -> {
            if (!fetching) {
                guess();
            }
        });
    }

    private void guess() {
        ResultStore store = answer.store();
        guess.start(
                "Choosing a chart",
                progress -> new ChartGuess(new Result(store.columns(), store.read(0, GUESSED_FROM, progress), false)));
    }

    /** Before the rows are released. */
    public void close() {
        guess.show(new AsyncState.Idle<>());
        figure.show(new AsyncState.Idle<>());
    }

    private void adopt(Optional<ChartSpec> spec) {
        settling = true;
        spec.ifPresent(chosen -> kind.set(chosen.kind()));
        x.set(spec.map(chosen -> chosen.x().get(0)).orElse(""));
        y.set(spec.flatMap(chosen -> chosen.y().stream().findFirst()).orElse(""));
        secondY.set("");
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
        boolean needsY = EnumSet.of(ChartSpec.Kind.LINE, ChartSpec.Kind.SCATTER, ChartSpec.Kind.HEATMAP)
                .contains(kind.get());
        if (x.get().isEmpty() || (needsY && y.get().isEmpty())) {
            return Optional.empty();
        }
        List<String> ys = Stream.of(y.get(), takesSecondY() ? secondY.get() : "")
                .filter(name -> !name.isEmpty())
                .distinct()
                .toList();
        return Optional.of(new ChartSpec(
                kind.get(), List.of(x.get()), ys, Optional.of(by.get()).filter(name -> !name.isEmpty()), false));
    }

    private void draw() {
        if (settling) {
            return;
        }
        ResultStore store = answer.store();
        spec().ifPresentOrElse(
                        spec -> figure.start("Drawing the chart", progress -> {
                            List<Column> columns = store.columns().stream()
                                    .filter(column -> spec.columns().contains(column.name()))
                                    .toList();
                            return Charts.prepare(
                                    spec, columns, store.source(columns, progress), Labels.NONE, store.isCutOff());
                        }),
                        () -> figure.show(new AsyncState.Idle<>()));
    }

    void savePicture() {
        AppContext app = site.app();
        figure.value()
                .ifPresent(drawn -> app.dialogs()
                        .fileToSave("chart", "png")
                        .ifPresent(file -> app.run(
                                "Save " + file.getFileName(),
                                progress -> {
                                    Charts.savePng(List.of(drawn.draw(Palette.LIGHT)), file);
                                    return "Saved " + file;
                                },
                                saved::set)));
    }

    void saveAsExploration(String title, String question, Runnable packsChanged) {
        AppContext app = site.app();
        SqlDialect dialect = site.warehouse().dialect();
        spec().ifPresent(spec -> app.run(
                "Save the exploration",
                progress -> {
                    if (SqlStatement.of(answer.sql(), dialect).kind() != StatementKind.READ) {
                        throw new Failure(
                                "An exploration is a query that only reads, and uses none of the server's variables.");
                    }
                    if (answer.hasSecret()
                            || !Redaction.of(answer.sql(), dialect).text().equals(answer.sql())) {
                        throw new Failure(
                                "The query seems to hold a password or a key, which Forager does not write into a pack.");
                    }
                    OwnPack pack = new OwnPack(app.workbench().packsFolder(), answer.database());
                    String name = pack.save(
                            title,
                            question,
                            dialect,
                            answer.sql(),
                            spec,
                            app.workbench().packs().commonFragments(),
                            app.dialogs().consent());
                    return "Saved as " + pack.name() + "/" + name + ". It is under Packs."
                            + (answer.store().size() > Explorer.ROW_LIMIT
                                    ? " There it draws the first " + Quantities.count(Explorer.ROW_LIMIT, "row") + "."
                                    : "");
                },
                said -> {
                    saved.set(said);
                    packsChanged.run();
                }));
    }
}
