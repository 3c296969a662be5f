package forager.ui.profile;

import static forager.ui.common.Controls.button;
import static forager.ui.common.Controls.dense;
import static forager.ui.common.Controls.disabledIf;
import static forager.ui.common.Controls.field;
import static forager.ui.common.Controls.paragraph;
import static forager.ui.common.Controls.shownIf;

import atlantafx.base.theme.Styles;
import forager.core.job.Quantities;
import forager.engine.Partition;
import forager.ui.common.DialogService;
import forager.ui.common.Form;
import java.util.List;
import javafx.beans.binding.Bindings;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ListView;
import javafx.scene.control.SelectionMode;
import org.kordamp.ikonli.feather.Feather;

/** A button that says which partitions are looked at, and opens the list of them. */
final class PartitionChoice {
    private PartitionChoice() {}

    static Node of(ProfileViewModel model, DialogService dialogs) {
        Button open = button("", Feather.LAYERS, () -> ask(model, dialogs), "choose-partitions");
        open.textProperty()
                .bind(model.chosen.map(chosen -> chosen.isEmpty()
                        ? "All partitions"
                        : chosen.size() == 1
                                ? chosen.get(0).toString()
                                : Quantities.count(chosen.size(), "partition")));
        return shownIf(new SimpleBooleanProperty(!model.partitions.isEmpty()), open);
    }

    private static void ask(ProfileViewModel model, DialogService dialogs) {
        ListView<Partition> list = dense("partition-list", "Partitions", new ListView<>());
        list.getSelectionModel().setSelectionMode(SelectionMode.MULTIPLE);
        list.setPrefHeight(260);
        StringProperty filter = new SimpleStringProperty("");
        filter.subscribe(text -> list.getItems()
                .setAll(model.partitions.stream()
                        .filter(each -> each.toString().contains(text.strip()))
                        .toList()));
        Form form = new Form();
        Node help = paragraph("Select some. With none selected, all that are listed are taken.", Styles.TEXT_MUTED);
        form.getChildren().addAll(field("partition-filter", filter, "Filter"), list, help);
        Node ok = form.ask(dialogs, "Partitions", "OK", () -> {
            List<Partition> taken = list.getSelectionModel().isEmpty()
                    ? list.getItems()
                    : list.getSelectionModel().getSelectedItems();
            model.chosen.set(taken.size() == model.partitions.size() ? List.of() : List.copyOf(taken));
        });
        disabledIf(Bindings.isEmpty(list.getItems()), ok);
    }
}
