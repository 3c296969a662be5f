package forager.ui.dashboard;

import static forager.ui.common.Controls.choice;
import static forager.ui.common.Controls.flow;
import static forager.ui.common.Controls.hint;
import static forager.ui.common.Controls.labelled;
import static forager.ui.common.Controls.shownIf;
import static forager.ui.common.Controls.spoken;

import forager.core.data.Column;
import forager.core.job.BadRequest;
import forager.feature.cube.Measure;
import forager.feature.dashboard.Dashboard;
import forager.ui.common.DialogService;
import forager.ui.common.Form;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import javafx.scene.Node;

/** Drop-down lists that together choose a measure. */
final class MeasureFields {
    private static final List<Measure.Kind> KINDS = List.of(
            Measure.Kind.COUNT,
            Measure.Kind.SUM,
            Measure.Kind.MEAN,
            Measure.Kind.MIN,
            Measure.Kind.MAX,
            Measure.Kind.RATIO,
            Measure.Kind.MEDIAN,
            Measure.Kind.DISTINCT);

    private final ObjectProperty<Measure.Kind> kind;
    private final ObjectProperty<Column> column = new SimpleObjectProperty<>();
    private final ObjectProperty<Column> divisor = new SimpleObjectProperty<>();
    private final ObservableList<Column> offered = FXCollections.observableArrayList();

    MeasureFields(List<Column> columns, Measure start) {
        this.kind = new SimpleObjectProperty<>(start.kind());
        column.set(start.columns().stream().findFirst().orElse(null));
        divisor.set(start.columns().stream().skip(1).findFirst().orElse(null));
        kind.subscribe(now -> offer(
                columns.stream()
                        .filter(each -> now == Measure.Kind.DISTINCT
                                ? now.takes(each)
                                : each.kind().isNumber())
                        .toList(),
                offered,
                List.of(column, divisor)));
    }

    /** Changes a list's items, and keeps what is chosen if it is still among them. */
    static <T> void offer(List<T> items, ObservableList<T> list, List<ObjectProperty<T>> choices) {
        List<Optional<T>> kept = choices.stream()
                .map(choice -> Optional.ofNullable(choice.get())
                        .filter(items::contains)
                        .or(items.stream()::findFirst))
                .toList();
        choices.forEach(choice -> choice.set(null));
        list.setAll(items);
        IntStream.range(0, choices.size())
                .forEach(i -> choices.get(i).set(kept.get(i).orElse(null)));
    }

    Node fields() {
        return flow(
                spoken(
                        "Kind of measure",
                        choice(
                                "measure-kind",
                                KINDS,
                                kind,
                                each -> each == Measure.Kind.DISTINCT
                                        ? "Distinct count"
                                        : each == Measure.Kind.COUNT ? "Count of rows" : each.title())),
                shownIf(
                        kind.isNotEqualTo(Measure.Kind.COUNT),
                        labelled("of", choice("measure-column", offered, column, Column::name))),
                shownIf(
                        kind.isEqualTo(Measure.Kind.RATIO),
                        labelled("over", choice("measure-divisor", offered, divisor, Column::name))));
    }

    Measure measure() {
        if (kind.get() == Measure.Kind.COUNT) {
            return Measure.COUNT;
        }
        if (column.get() == null) {
            throw new BadRequest("There is no column of numbers to measure.");
        }
        return new Measure(
                kind.get(),
                kind.get() == Measure.Kind.RATIO ? List.of(column.get(), divisor.get()) : List.of(column.get()));
    }

    static void ask(DialogService dialogs, Dashboard dashboard, Consumer<Measure> action) {
        MeasureFields fields = new MeasureFields(
                dashboard.columns(),
                dashboard.measure().equals(Measure.COUNT)
                        ? new Measure(Measure.Kind.MEAN, List.of())
                        : dashboard.measure());
        Form form = new Form();
        form.getChildren()
                .addAll(
                        fields.fields(),
                        hint(
                                "A measure that the kept counts do not have takes another scan. On a large table a median and a distinct count are estimates, marked ≈."));

        form.askUntilAccepted(dialogs, "Measure", "Use it", () -> action.accept(fields.measure()));
    }
}
