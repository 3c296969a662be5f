package forager.ui.pipeline;

import static forager.ui.common.Controls.button;
import static forager.ui.common.Controls.code;
import static forager.ui.common.Controls.growing;
import static forager.ui.common.Controls.label;
import static forager.ui.common.Controls.message;
import static forager.ui.common.Controls.named;
import static forager.ui.common.Controls.row;
import static forager.ui.common.Controls.segments;
import static forager.ui.common.Controls.shownIf;
import static forager.ui.common.Controls.spacer;
import static forager.ui.common.Controls.styled;

import atlantafx.base.theme.Styles;
import forager.feature.pipeline.Backfill;
import forager.feature.pipeline.Slice;
import forager.feature.pipeline.SliceState;
import forager.ui.common.AsyncPane;
import java.util.List;
import java.util.Optional;
import javafx.beans.binding.Bindings;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.scene.control.Button;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.control.TextArea;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** The chosen day's slices, and one slice's script and log. */
final class SliceView extends VBox {
    private final PipelineViewModel model;
    private final ListView<Backfill.Entry> list = named("slices", styled(new ListView<>(), Styles.DENSE));
    private boolean filling;

    SliceView(PipelineViewModel model) {
        super(6);
        this.model = model;
        list.setAccessibleText("The day's slices");
        list.setPlaceholder(label("No slice starts on this day", Styles.TEXT_MUTED));
        list.setCellFactory(view -> new ListCell<>() {
            @Override
            protected void updateItem(Backfill.@Nullable Entry entry, boolean empty) {
                super.updateItem(entry, empty);
                setText(
                        entry == null
                                ? null
                                : entry.slice() + ": " + entry.state().status().word());
            }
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

        Button run = named("run-slice", button("Run this slice", () -> model.runOne(selected.get()), Styles.SMALL));
        run.disableProperty().bind(model.run.running().or(selected.isNull()));
        Button accept = shownIf(
                selected.map(entry -> entry.state().status() == SliceState.Status.UNSURE)
                        .orElse(false),
                named(
                        "accept-slice",
                        button("Call it done", () -> model.accept(selected.get().slice()), Styles.SMALL)));
        accept.disableProperty().bind(model.run.running());
        StringProperty face = new SimpleStringProperty("Script");
        TextArea log = named("slice-log", code(""));
        log.setPromptText("It has not run yet.");
        log.textProperty()
                .bind(selected.map(entry -> String.join("\n", entry.state().log()))
                        .orElse(""));
        StackPane body = new StackPane(
                shownIf(
                        face.isEqualTo("Script"),
                        new AsyncPane<>(model.script, Region::new, text -> named("slice-script", code(text)))),
                shownIf(face.isEqualTo("Log"), log));
        body.setMinSize(0, 120);
        setMinWidth(0);
        getChildren()
                .addAll(
                        list,
                        message(
                                selected.map(entry -> entry.state().status() == SliceState.Status.RUNNING
                                                ? ""
                                                : entry.state().reason())
                                        .orElse(""),
                                Styles.WARNING,
                                "reason"),
                        row(segments(List.of("Script", "Log"), face, each -> each), spacer(), accept, run),
                        growing(body));
    }

    private void fill() {
        List<Backfill.Entry> entries = model.on(model.day.get());
        filling = true;
        list.getItems().setAll(entries);
        list.getSelectionModel()
                .select(entries.stream()
                        .map(Backfill.Entry::slice)
                        .toList()
                        .indexOf(model.chosen.get().orElse(null)));
        if (list.getSelectionModel().isEmpty()) {
            list.getSelectionModel().selectFirst();
        }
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
