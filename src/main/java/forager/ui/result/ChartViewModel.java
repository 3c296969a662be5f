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
import forager.present.chart.ChartData;
import forager.present.chart.ChartGuess;
import forager.present.chart.ChartMeasure;
import forager.present.chart.ChartSpec;
import forager.present.chart.ChartStyle;
import forager.present.chart.Charts;
import forager.present.chart.Figure;
import forager.present.chart.KindChange;
import forager.present.chart.Labels;
import forager.present.chart.Palette;
import forager.present.chart.Statistic;
import forager.present.results.ResultStore;
import forager.present.results.ShownRows;
import forager.present.results.SortAndFilter;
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
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.title.TextTitle;

/** The chart of one result: a guess at first, and then whatever the user chooses. */
public final class ChartViewModel {
    static final List<ChartSpec.Kind> KINDS = List.of(
            ChartSpec.Kind.BAR,
            ChartSpec.Kind.STACKED,
            ChartSpec.Kind.LINE,
            ChartSpec.Kind.HISTOGRAM,
            ChartSpec.Kind.BOX,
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
    final ObjectProperty<Statistic> statistic = new SimpleObjectProperty<>(Statistic.AUTOMATIC);

    /** The column that a ratio divides by. */
    final StringProperty per = new SimpleStringProperty("");

    final ObjectProperty<ChartStyle> style = new SimpleObjectProperty<>(ChartStyle.DEFAULT);
    final AsyncState<ChartData> figure;
    final StringProperty saved = new SimpleStringProperty("");

    /** Says which rows the grid shows; empty while those are all, as they came. */
    final StringProperty gridRows = new SimpleStringProperty("");

    final BooleanProperty onlyShown = new SimpleBooleanProperty(true);

    private SortAndFilter gridArrangement = SortAndFilter.NONE;
    private final AsyncState<ChartGuess> guess;
    private final ChartChoice choice;

    private final Scope scope;
    private final DialogService dialogs;
    private final SqlDialect dialect;
    private final Supplier<Path> packsFolder;
    private final Supplier<Fragments> fragments;
    private boolean settling;

    /** Whose columns another kind starts from. A kind that has no place for some of them does not lose them. */
    private Optional<ChartSpec> basis = Optional.empty();

    private boolean chosenByUser;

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
        guess.whenDone(this::begin);
        onlyShown.subscribe((before, now) -> draw());
        kind.subscribe((before, now) -> {
            if (!settling) {
                changeKind(now);
            }
        });
        Stream.<ObservableValue<?>>of(x, y, secondY, by, statistic, per)
                .forEach(setting -> setting.subscribe((before, now) -> {
                    if (!settling) {
                        changeColumns();
                    }
                }));
        style.subscribe((before, now) -> {
            if (!settling) {
                spec().ifPresent(choice::remember);
            }
        });
        scope.own(result.fetching().subscribe(fetching -> {
            if (!fetching) {
                guess();
            }
        }));
    }

    void follow(Optional<ShownRows> grid) {
        SortAndFilter now = grid.map(ShownRows::arrangement).orElse(SortAndFilter.NONE);
        gridRows.set(
                now.equals(SortAndFilter.NONE)
                        ? ""
                        : "As in the grid: " + grid.orElseThrow().rows());
        if (!now.equals(gridArrangement)) {
            gridArrangement = now;
            draw();
        }
    }

    private void guess() {
        ResultStore store = result.store();
        guess.start(
                "Choosing a chart",
                progress -> new ChartGuess(
                        new Result(store.columns(), store.read(0, GUESSED_FROM, progress), /* cutOff= */ false)));
    }

    private void begin(ChartGuess guessed) {
        Optional<ChartSpec> earlier = choice.forResult(result.store().columns());
        settling = true;
        earlier.ifPresent(spec -> style.set(spec.style()));
        chosenByUser = earlier.isPresent();
        adopt(earlier.or(guessed::best));
        basis = spec();
    }

    private void changeKind(ChartSpec.Kind now) {
        Optional<ChartSpec> guessed = guess.value().flatMap(columns -> columns.ofKind(now));
        // The one column of a guessed histogram is a poor start for another kind.
        Optional<ChartSpec> carried = basis.filter(from -> chosenByUser || from.kind() != ChartSpec.Kind.HISTOGRAM)
                .flatMap(
                        from -> KindChange.of(from, now, guessed, result.store().columns()));
        adopt(carried.or(() -> guessed));
        if (!chosenByUser && carried.isEmpty()) {
            basis = spec();
        }
        spec().ifPresent(choice::remember);
    }

    private void changeColumns() {
        spec().ifPresent(spec -> {
            basis = Optional.of(spec);
            chosenByUser = true;
            choice.remember(spec);
        });
        draw();
    }

    private void adopt(Optional<ChartSpec> spec) {
        settling = true;
        spec.ifPresent(chosen -> kind.set(chosen.kind()));
        x.set(spec.flatMap(chosen -> chosen.x().stream().findFirst()).orElse(""));
        y.set(spec.flatMap(chosen -> chosen.y().stream().findFirst()).orElse(""));
        secondY.set(
                spec.flatMap(chosen -> chosen.y().stream().skip(1).findFirst()).orElse(""));
        by.set(spec.flatMap(ChartSpec::by).orElse(""));
        ChartMeasure measure = spec.map(ChartSpec::measure).orElse(ChartMeasure.AUTOMATIC);
        statistic.set(measure.statistic());
        per.set(measure.per().orElse(""));
        settling = false;
        draw();
    }

    boolean takesSecondY() {
        return kind.get() != ChartSpec.Kind.HISTOGRAM
                && kind.get() != ChartSpec.Kind.HEATMAP
                && by.get().isEmpty()
                && !y.get().isEmpty()
                && !takesPer();
    }

    /** Not while it counts rows. */
    boolean takesMeasure() {
        return kind.get().takesMeasure()
                && !(kind.get() == ChartSpec.Kind.HEATMAP ? by : y).get().isEmpty();
    }

    boolean takesPer() {
        return takesMeasure() && statistic.get() == Statistic.RATIO;
    }

    /** Empty until the columns that this kind needs are chosen. Fails for a measure that this kind cannot show. */
    private Optional<ChartSpec> checkedSpec() {
        if ((kind.get().needsX() && x.get().isEmpty())
                || (kind.get().needsY() && y.get().isEmpty())
                || (takesPer() && per.get().isEmpty())) {
            return Optional.empty();
        }
        List<String> ys = Stream.of(y.get(), takesSecondY() ? secondY.get() : "")
                .filter(name -> !name.isEmpty())
                .distinct()
                .toList();
        ChartMeasure measure = takesMeasure()
                ? new ChartMeasure(statistic.get(), takesPer() ? chosen(per) : Optional.empty())
                : ChartMeasure.AUTOMATIC;
        return Optional.of(new ChartSpec(
                kind.get(), chosen(x).stream().toList(), ys, chosen(by), /* diagonal= */ false, measure, style.get()));
    }

    private static Optional<String> chosen(StringProperty column) {
        return column.get().isEmpty() ? Optional.empty() : Optional.of(column.get());
    }

    /** Empty unless the choices make a chart. */
    Optional<ChartSpec> spec() {
        try {
            return checkedSpec();
        } catch (Failure refused) {
            return Optional.empty();
        }
    }

    void draw() {
        try {
            checkedSpec().ifPresentOrElse(this::read, figure::reset);
        } catch (Failure refused) {
            figure.fail(refused);
        }
    }

    private void read(ChartSpec spec) {
        ResultStore store = result.store();
        SortAndFilter arrangement = onlyShown.get() ? gridArrangement : SortAndFilter.NONE;
        figure.start("Drawing the chart", progress -> {
            List<Column> columns = store.columns().stream()
                    .filter(column -> spec.columns().contains(column.name()))
                    .toList();
            return Charts.read(
                    spec, columns, store.source(columns, arrangement, progress), Labels.NONE, store.isCutOff());
        });
    }

    void savePicture() {
        Figure drawn = figure.value().orElseThrow().styled(style.get());
        String which = onlyShown.get() ? gridRows.get() : "";
        dialogs.fileToSave("chart", "png").ifPresent(file -> {
            Work<String> saving = progress -> {
                JFreeChart chart = drawn.draw(Palette.LIGHT);
                if (!which.isEmpty()) {
                    chart.addSubtitle(new TextTitle(which, Palette.FONT));
                }
                Charts.savePng(List.of(Charts.padded(chart)), file);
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
