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
import javafx.beans.binding.Bindings;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ButtonBar;
import javafx.scene.control.ButtonType;
import javafx.scene.control.Dialog;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** The steps, each with its buttons, and the saved sets of them. */
final class StepList extends ColumnPane {
    private final StepsViewModel model;
    private final DialogService dialogs;
    private final VBox cards = named("steps", new VBox(6));

    StepList(StepsViewModel model, DialogService dialogs) {
        this.model = model;
        this.dialogs = dialogs;
        Button add = button("add-step", "Add a step", Feather.PLUS, () -> edit(model.steps.size()), Styles.ACCENT);
        Button save =
                disabledIf(Bindings.isEmpty(model.steps), button("save-steps", "Save…", this::askName, Styles.FLAT));
        Button open = shownIf(
                Bindings.isNotEmpty(model.saved), button("open-steps", "Open…", this::chooseSaved, Styles.FLAT));
        add(row(add, spacer(), save, open), growing(scrolling(cards)));
        model.plan.subscribe(plan -> plan.ifPresent(this::show));
        setSpacing(8);
        setMinWidth(320);
        setMaxWidth(320);
    }

    private void edit(int index) {
        StepDialog.show(model, dialogs, index);
    }

    private void show(StepPlan plan) {
        List<Node> shown = cards.getChildren();
        shown.clear();
        plan.problems().forEach(problem -> shown.add(card(shown.size(), problem)));
        if (shown.isEmpty()) {
            shown.add(paragraph(
                    "Drop columns, filter, group, pivot or sort. Only the first rows are read until you ask for all.",
                    Styles.TEXT_MUTED));
        }
    }

    private Node card(int index, String problem) {
        Button up = iconButton("step-up-" + index, Feather.CHEVRON_UP, "Move it up", () -> model.move(index, -1));
        Button down = iconButton(Feather.CHEVRON_DOWN, "Move it down", () -> model.move(index, 1));
        up.setDisable(index == 0);
        down.setDisable(index == model.steps.size() - 1);
        Button edit = iconButton("step-edit-" + index, Feather.EDIT_2, "Edit it", () -> edit(index));
        Button delete =
                iconButton("step-delete-" + index, Feather.TRASH_2, "Delete it", () -> model.steps.remove(index));
        HBox buttons = new HBox(up, down, edit, delete);
        Node title = paragraph((index + 1) + ". " + model.steps.get(index).describe());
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
