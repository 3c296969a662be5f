package forager.ui.pipeline;

import static forager.ui.common.Controls.button;
import static forager.ui.common.Controls.cells;
import static forager.ui.common.Controls.code;
import static forager.ui.common.Controls.dense;
import static forager.ui.common.Controls.growing;
import static forager.ui.common.Controls.label;
import static forager.ui.common.Controls.message;
import static forager.ui.common.Controls.muted;
import static forager.ui.common.Controls.named;
import static forager.ui.common.Controls.row;
import static forager.ui.common.Controls.segments;
import static forager.ui.common.Controls.shownIf;
import static forager.ui.common.Controls.spacer;
import static forager.ui.common.Controls.spoken;

import atlantafx.base.theme.Styles;
import forager.feature.pipeline.Backfill;
import forager.feature.pipeline.Slice;
import forager.feature.pipeline.SliceState;
import forager.ui.common.AsyncPane;
import forager.ui.common.ColumnPane;
import java.util.List;
import java.util.Optional;
import javafx.beans.binding.Bindings;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ListView;
import javafx.scene.control.TextArea;
import javafx.scene.layout.StackPane;

/** The chosen day's slices, and one slice's script and log. */
final class SliceView extends ColumnPane {
    private final PipelineViewModel model;
    private final ListView<Backfill.Entry> list = dense("slices", "The day's slices", new ListView<>());
    private boolean filling;

    SliceView(PipelineViewModel model) {
        setSpacing(6);
        this.model = model;

        list.setPlaceholder(muted("No slice starts on this day"));
        cells(list, entry -> {
            String text = entry.slice() + ": " + entry.state().status().word();
            return spoken(text, label(text));
        });
        list.prefHeightProperty()
                .bind(Bindings.createIntegerBinding(
                        () -> 6 + 27 * Math.max(1, Math.min(4, list.getItems().size())), list.getItems()));
        list.setMinHeight(USE_PREF_SIZE);
        ReadOnlyObjectProperty<Backfill.Entry> selected =
                list.getSelectionModel().selectedItemProperty();
        selected.subscribe((before, now) -> choose());
        model.entries.subscribe((before, now) -> fill());
        model.day.subscribe((before, now) -> fill());

        Button run = button("run-slice", "Run this slice", () -> model.runOne(selected.get()), Styles.SMALL);
        run.disableProperty().bind(model.run.running().or(selected.isNull()));
        ObservableValue<SliceState> state = selected.map(Backfill.Entry::state);
        Button accept = button(
                "accept-slice",
                "Call it done",
                () -> model.accept(selected.get().slice()),
                Styles.SMALL);
        shownIf(state.map(now -> now.status() == SliceState.Status.UNSURE).orElse(false), accept);
        accept.disableProperty().bind(model.run.running());
        BooleanProperty showsLog = new SimpleBooleanProperty();
        TextArea log = named("slice-log", code(""));
        log.setPromptText("It has not run yet.");
        log.textProperty().bind(state.map(now -> String.join("\n", now.log())).orElse(""));
        Node script = new AsyncPane<>(model.script, text -> named("slice-script", code(text)));
        StackPane body = new StackPane(shownIf(showsLog.not(), script), shownIf(showsLog, log));
        body.setMinSize(0, 120);
        setMinWidth(0);
        ObservableValue<String> reason =
                state.map(now -> now.status() == SliceState.Status.RUNNING ? "" : now.reason());
        add(list, message(reason.orElse(""), Styles.WARNING, "reason"));
        add(row(segments(showsLog, "Script", "Log"), spacer(), accept, run), growing(body));
    }

    private void fill() {
        List<Backfill.Entry> entries = model.on(model.day.get());
        filling = true;
        list.getItems().setAll(entries);
        List<Slice> slices = entries.stream().map(Backfill.Entry::slice).toList();
        list.getSelectionModel()
                .select(Math.max(0, model.chosen.get().map(slices::indexOf).orElse(0)));
        filling = false;
        choose();
    }

    private void choose() {
        Optional<Slice> slice =
                Optional.ofNullable(list.getSelectionModel().getSelectedItem()).map(Backfill.Entry::slice);
        if (!filling && !slice.equals(model.chosen.get())) {
            model.chosen.set(slice);
        }
    }
}
