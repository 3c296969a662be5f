package forager.ui.common;

import static forager.ui.common.Controls.button;
import static forager.ui.common.Controls.dense;
import static forager.ui.common.Controls.disabledIf;
import static forager.ui.common.Controls.field;
import static forager.ui.common.Controls.paragraph;
import static forager.ui.common.Controls.shownIf;

import atlantafx.base.theme.Styles;
import forager.core.job.Quantities;
import forager.engine.Partition;
import java.util.List;
import java.util.function.Consumer;
import javafx.beans.binding.Bindings;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ListView;
import javafx.scene.control.SelectionMode;
import org.kordamp.ikonli.feather.Feather;

/** A button that says which partitions are looked at, and opens the list of them. */
public final class PartitionChoice {
    private PartitionChoice() {}

    /** @param chosen none for all */
    public static Node of(
            List<Partition> all,
            ObservableValue<List<Partition>> chosen,
            Consumer<List<Partition>> choose,
            DialogService dialogs) {
        Button open = button("", Feather.LAYERS, () -> ask(all, choose, dialogs), "choose-partitions");
        open.textProperty()
                .bind(chosen.map(some -> some.isEmpty()
                        ? "All partitions"
                        : some.size() == 1 ? some.get(0).toString() : Quantities.count(some.size(), "partition")));
        return shownIf(new SimpleBooleanProperty(!all.isEmpty()), open);
    }

    private static void ask(List<Partition> all, Consumer<List<Partition>> choose, DialogService dialogs) {
        ListView<Partition> list = dense("partition-list", "Partitions", new ListView<>());
        list.getSelectionModel().setSelectionMode(SelectionMode.MULTIPLE);
        list.setPrefHeight(260);
        StringProperty filter = new SimpleStringProperty("");
        filter.subscribe(text -> list.getItems()
                .setAll(all.stream()
                        .filter(each -> each.toString().contains(text.strip()))
                        .toList()));
        Form form = new Form();
        Node help = paragraph("Select some. With none selected, all that are listed are taken.", Styles.TEXT_MUTED);
        form.getChildren().addAll(field("partition-filter", filter, "Filter"), list, help);
        Node ok = form.ask(dialogs, "Partitions", "OK", () -> {
            List<Partition> taken = list.getSelectionModel().isEmpty()
                    ? list.getItems()
                    : list.getSelectionModel().getSelectedItems();
            choose.accept(taken.size() == all.size() ? List.of() : List.copyOf(taken));
        });
        disabledIf(Bindings.isEmpty(list.getItems()), ok);
    }
}
