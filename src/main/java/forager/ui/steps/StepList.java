package forager.ui.steps;

import static forager.ui.common.Controls.button;
import static forager.ui.common.Controls.choice;
import static forager.ui.common.Controls.disabledIf;
import static forager.ui.common.Controls.field;
import static forager.ui.common.Controls.growing;
import static forager.ui.common.Controls.iconButton;
import static forager.ui.common.Controls.named;
import static forager.ui.common.Controls.paragraph;
import static forager.ui.common.Controls.row;
import static forager.ui.common.Controls.scrolling;
import static forager.ui.common.Controls.shownIf;
import static forager.ui.common.Controls.spacer;
import static forager.ui.common.Controls.styled;
import static forager.ui.common.Controls.whenAnswered;

import atlantafx.base.theme.Styles;
import forager.feature.steps.Recipes;
import forager.feature.steps.StepPlan;
import forager.ui.common.ColumnPane;
import forager.ui.common.DialogService;
import forager.ui.common.Form;
import java.util.List;
import java.util.Optional;
import javafx.application.Platform;
import javafx.beans.binding.Bindings;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ButtonBar;
import javafx.scene.control.ButtonType;
import javafx.scene.control.Dialog;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** The steps, each with its buttons or else its open fields, and the saved sets of them. */
final class StepList extends ColumnPane {
    private final StepsViewModel model;
    private final DialogService dialogs;
    private final VBox above = new VBox(6);
    private final VBox editor = new VBox();
    private final VBox below = new VBox(6);
    private final Button add;

    StepList(StepsViewModel model, DialogService dialogs) {
        this.model = model;
        this.dialogs = dialogs;
        add = button("add-step", "Add a step", Feather.PLUS, () -> model.edit(model.steps.size()), Styles.ACCENT);
        Button save =
                disabledIf(Bindings.isEmpty(model.steps), button("save-steps", "Save…", this::askName, Styles.FLAT));
        Button open = shownIf(
                Bindings.isNotEmpty(model.saved), button("open-steps", "Open…", this::chooseSaved, Styles.FLAT));
        ObservableValue<Boolean> editing = model.editing.map(Optional::isPresent);
        Node cards = named("steps", new VBox(6, disabledIf(editing, above), editor, disabledIf(editing, below)));
        ScrollPane scroller = scrolling(cards);
        add(disabledIf(editing, row(add, spacer(), save, open)), growing(scroller));
        model.plan.subscribe(plan -> show());
        model.editing.subscribe((before, now) -> {
            editor.getChildren()
                    .setAll(now.map(edit -> new StepEditor(model, edit)).stream()
                            .toList());
            show();
            if (now.isPresent()) {
                editor.getChildren().get(0).requestFocus();
                reveal(scroller);
            } else {
                focus(before.filter(edit -> edit.index() < model.steps.size())
                        .map(edit -> "#step-edit-" + edit.index())
                        .orElse("#add-step"));
            }
        });
        setSpacing(8);
    }

    private void reveal(ScrollPane scroller) {
        applyCss();
        layout();
        double hidden = scroller.getContent().getLayoutBounds().getHeight()
                - scroller.getViewportBounds().getHeight();
        scroller.setVvalue(hidden <= 0 ? 0 : Math.min(1, editor.getLayoutY() / hidden));
    }

    /** The cards are made anew at each change, so the keyboard would otherwise be lost. */
    private void focus(String button) {
        Platform.runLater(() -> {
            Node found = lookup(button);
            (found == null || found.isDisabled() ? add : found).requestFocus();
        });
    }

    private void show() {
        List<String> problems = model.plan.get().map(StepPlan::problems).orElse(List.of());
        int edited = model.editing.get().map(StepsViewModel.Edit::index).orElse(problems.size());
        above.getChildren().clear();
        below.getChildren().clear();
        for (int i = 0; i < Math.min(problems.size(), model.steps.size()); i++) {
            if (i != edited) {
                (i < edited ? above : below).getChildren().add(card(i, problems.get(i)));
            }
        }
        if (problems.isEmpty() && model.editing.get().isEmpty()) {
            above.getChildren()
                    .add(paragraph(
                            "Filter, join, group, pivot or sort. Only the first rows are read until you ask for all.",
                            Styles.TEXT_MUTED));
        }
    }

    private void move(int index, int by) {
        model.move(index, by);
        focus((by < 0 ? "#step-up-" : "#step-down-") + (index + by));
    }

    private void delete(int index) {
        model.steps.remove(index);
        focus("#step-edit-" + index);
    }

    private Node card(int index, String problem) {
        Button up = iconButton("step-up-" + index, Feather.CHEVRON_UP, "Move it up", () -> move(index, -1));
        Button down = iconButton("step-down-" + index, Feather.CHEVRON_DOWN, "Move it down", () -> move(index, 1));
        up.setDisable(index == 0);
        down.setDisable(index == model.steps.size() - 1);
        Button edit = iconButton("step-edit-" + index, Feather.EDIT_2, "Edit it", () -> model.edit(index));
        Button delete = iconButton("step-delete-" + index, Feather.TRASH_2, "Delete it", () -> delete(index));
        HBox buttons = new HBox(up, down, edit, delete);
        Node title = paragraph((index + 1) + ". " + model.steps.get(index).describe());
        title.setOnMouseClicked(event -> model.edit(index));
        VBox card = styled(new VBox(row(title, spacer(), buttons)), "step");
        buttons.setMinWidth(USE_PREF_SIZE);
        if (!problem.isEmpty()) {
            styled(card, "broken").getChildren().add(paragraph(problem, Styles.DANGER, Styles.TEXT_SMALL));
        }
        return card;
    }

    private void askName() {
        StringProperty name = new SimpleStringProperty("");
        Form form = new Form();
        form.add("Name", field("steps-name", name, ""));
        Runnable save = () -> model.save(name.get().strip(), List.copyOf(model.steps));
        disabledIf(name.map(String::isBlank), form.ask(dialogs, "Save the steps", "OK", save));
    }

    private void chooseSaved() {
        ObjectProperty<Recipes.Recipe> chosen = new SimpleObjectProperty<>(model.saved.get(0));
        Form form = new Form();
        form.add("Saved steps", choice("saved-steps", List.copyOf(model.saved), chosen, Recipes.Recipe::name));
        form.hint("They take the place of the steps that are here now.");
        ButtonType delete = new ButtonType("Delete…", ButtonBar.ButtonData.LEFT);

        Dialog<ButtonType> dialog = dialogs.dialog("Open steps", form, delete, ButtonType.CANCEL, ButtonType.OK);
        dialog.resultProperty().subscribe((before, result) -> {
            if (delete.equals(result)) {
                String name = chosen.get().name();
                String loss = "This deletes the saved steps " + name + ".";
                dialogs.confirm("Delete these steps?", loss, "Delete", () -> model.save(name, List.of()));
            }
        });
        whenAnswered(
                dialog, ButtonType.OK, () -> model.steps.setAll(chosen.get().steps()));
    }
}
