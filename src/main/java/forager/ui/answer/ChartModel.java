package forager.ui.answer;

import forager.chart.ChartGuess;
import forager.chart.ChartSpec;
import forager.chart.Charts;
import forager.chart.Figure;
import forager.chart.Labels;
import forager.chart.Palette;
import forager.explore.Explorer;
import forager.job.Failure;
import forager.job.Quantities;
import forager.pack.OwnPack;
import forager.results.ResultStore;
import forager.script.Dialect;
import forager.script.Effect;
import forager.script.Redaction;
import forager.ui.common.Desk;
import forager.ui.common.Request;
import forager.ui.common.Site;
import forager.warehouse.Column;
import forager.warehouse.Result;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;

/** The chart of one result: a guess at first, and then whatever the user chooses. */
public final class ChartModel {
    static final List<ChartSpec.Kind> KINDS = List.of(
            ChartSpec.Kind.BAR,
            ChartSpec.Kind.STACKED,
            ChartSpec.Kind.LINE,
            ChartSpec.Kind.HISTOGRAM,
            ChartSpec.Kind.SCATTER,
            ChartSpec.Kind.HEATMAP);
    private static final int GUESSED_FROM = 1000;

    final Site site;
    final Answer answer;
    final ObjectProperty<ChartSpec.Kind> kind = new SimpleObjectProperty<>(ChartSpec.Kind.BAR);
    /** Each is empty for no column. */
    final StringProperty x = new SimpleStringProperty("");

    final StringProperty y = new SimpleStringProperty("");
    final StringProperty secondY = new SimpleStringProperty("");
    final StringProperty by = new SimpleStringProperty("");
    final Request<Figure> figure;
    final StringProperty saved = new SimpleStringProperty("");

    private final Request<ChartGuess> guess;
    private boolean settling;

    public ChartModel(Site site, Answer answer) {
        this.site = site;
        this.answer = answer;
        this.figure = Request.minor(site.desk().jobs());
        this.guess = Request.minor(site.desk().jobs());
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
        guess.show(new Request.Idle<>());
        figure.show(new Request.Idle<>());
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
                        () -> figure.show(new Request.Idle<>()));
    }

    void savePicture() {
        Desk desk = site.desk();
        figure.value()
                .ifPresent(drawn -> desk.questions()
                        .fileToSave("chart", "png")
                        .ifPresent(file -> desk.run(
                                "Save " + file.getFileName(),
                                progress -> {
                                    Charts.savePng(List.of(drawn.draw(Palette.LIGHT)), file);
                                    return "Saved " + file;
                                },
                                saved::set)));
    }

    void saveAsExploration(String title, String question, Runnable packsChanged) {
        Desk desk = site.desk();
        Dialect dialect = site.warehouse().dialect();
        spec().ifPresent(spec -> desk.run(
                "Save the exploration",
                progress -> {
                    if (Effect.of(answer.sql(), dialect) != Effect.READ) {
                        throw new Failure(
                                "An exploration is a query that only reads, and uses none of the server's variables.");
                    }
                    if (answer.hasSecret()
                            || !Redaction.of(answer.sql(), dialect).text().equals(answer.sql())) {
                        throw new Failure(
                                "The query seems to hold a password or a key, which Forager does not write into a pack.");
                    }
                    OwnPack pack = new OwnPack(desk.workbench().packsFolder(), answer.database());
                    String name = pack.save(
                            title,
                            question,
                            dialect,
                            answer.sql(),
                            spec,
                            desk.workbench().packs().commonFragments(),
                            desk.questions().consent());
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
