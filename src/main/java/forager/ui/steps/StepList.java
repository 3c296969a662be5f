package forager.ui.steps;

import static forager.ui.common.Controls.button;
import static forager.ui.common.Controls.choice;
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
import forager.ui.common.DialogService;
import forager.ui.common.Form;
import java.util.List;
import java.util.stream.IntStream;
import javafx.beans.binding.Bindings;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.collections.FXCollections;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ButtonBar;
import javafx.scene.control.ButtonType;
import javafx.scene.control.Dialog;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** The steps, each with its buttons, and the saved sets of them. */
final class StepList extends VBox {
    private final StepsViewModel model;
    private final VBox cards = named("steps", new VBox(6));

    StepList(StepsViewModel model) {
        this.model = model;
        Button add = named(
                "add-step",
                button("Add a step", Feather.PLUS, () -> StepDialog.show(model, model.steps.size()), Styles.ACCENT));
        Button save = named("save-steps", button("Save…", this::askName, Styles.FLAT));
        save.disableProperty().bind(Bindings.isEmpty(model.steps));
        getChildren()
                .addAll(
                        row(
                                add,
                                spacer(),
                                save,
                                shownIf(
                                        Bindings.isNotEmpty(model.saved),
                                        named("open-steps", button("Open…", this::chooseSaved, Styles.FLAT)))),
                        growing(scrolling(cards)));
        model.plan.subscribe(plan -> plan.ifPresent(this::show));
        setSpacing(8);
        setMinWidth(320);
        setMaxWidth(320);
    }

    private void show(StepPlan plan) {
        cards.getChildren()
                .setAll(IntStream.range(0, plan.problems().size())
                        .mapToObj(index -> card(index, plan.problems().get(index)))
                        .toList());
        if (cards.getChildren().isEmpty()) {
            cards.getChildren()
                    .add(paragraph(
                            "Drop columns, filter, group, pivot or sort. Only the first rows are read until you ask for all.",
                            Styles.TEXT_MUTED));
        }
    }

    private Node card(int index, String problem) {
        Button up =
                named("step-up-" + index, iconButton(Feather.CHEVRON_UP, "Move it up", () -> model.move(index, -1)));
        Button down = iconButton(Feather.CHEVRON_DOWN, "Move it down", () -> model.move(index, 1));
        up.setDisable(index == 0);
        down.setDisable(index == model.steps.size() - 1);
        HBox buttons = new HBox(
                up,
                down,
                named("step-edit-" + index, iconButton(Feather.EDIT_2, "Edit it", () -> StepDialog.show(model, index))),
                named(
                        "step-delete-" + index,
                        iconButton(Feather.TRASH_2, "Delete it", () -> model.steps.remove(index))));
        VBox card = styled(
                new VBox(row(
                        paragraph((index + 1) + ". " + model.steps.get(index).describe()), spacer(), buttons)),
                "step");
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
        Dialog<ButtonType> dialog =
                model.site.app().dialogs().dialog("Save the steps", form, ButtonType.CANCEL, ButtonType.OK);
        dialog.getDialogPane().lookupButton(ButtonType.OK).disableProperty().bind(name.map(String::isBlank));
        whenAnswered(dialog, ButtonType.OK, () -> model.save(name.get().strip(), List.copyOf(model.steps)));
    }

    private void chooseSaved() {
        ObjectProperty<Recipes.Recipe> chosen = new SimpleObjectProperty<>(model.saved.get(0));
        Form form = new Form();
        form.add(
                "Saved steps",
                choice("saved-steps", FXCollections.observableArrayList(model.saved), chosen, Recipes.Recipe::name));
        form.hint("They take the place of the steps that are here now.");
        ButtonType delete = new ButtonType("Delete…", ButtonBar.ButtonData.LEFT);
        DialogService dialogs = model.site.app().dialogs();
        Dialog<ButtonType> dialog = dialogs.dialog("Open steps", form, delete, ButtonType.CANCEL, ButtonType.OK);
        dialog.resultProperty().subscribe((before, answer) -> {
            if (delete.equals(answer)) {
                dialogs.confirm(
                        "Delete these steps?",
                        "This deletes the saved steps " + chosen.get().name() + ".",
                        "Delete",
                        () -> model.save(chosen.get().name(), List.of()));
            }
        });
        whenAnswered(
                dialog, ButtonType.OK, () -> model.steps.setAll(chosen.get().steps()));
    }
}
