package forager.ui.storage;

import static forager.ui.common.Controls.growing;
import static forager.ui.common.Controls.iconButton;
import static forager.ui.common.Controls.row;
import static forager.ui.common.Controls.scrolling;
import static forager.ui.common.Controls.sideBarEntry;
import static forager.ui.common.Controls.styled;

import forager.store.BlobPath;
import forager.store.ObjectStore;
import forager.store.StorageEntry;
import forager.ui.common.AppContext;
import forager.ui.common.AsyncPane;
import forager.ui.common.AsyncState;
import forager.ui.common.ColumnPane;
import forager.ui.common.JobKind;
import forager.ui.common.Placeholders;
import forager.ui.common.ViewContext;
import forager.ui.connections.StorageChoice;
import forager.ui.connections.StoragePicker;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import javafx.scene.Node;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** The side bar's list of one account's containers.  */
public final class ContainersView extends ColumnPane {
    private final Supplier<ViewContext> current;
    private final Function<StorageEntry, ObjectStore> stores;
    private final StorageChoice choice;
    private final AsyncState<List<String>> containers;

    public ContainersView(AppContext app, Supplier<ViewContext> current, Function<StorageEntry, ObjectStore> stores) {
        this.current = current;
        this.stores = stores;
        this.choice = new StorageChoice(app.settings());
        this.containers = app.scope().state(JobKind.MINOR);
        Node none = Placeholders.empty(
                Feather.CLOUD, "No storage entry", "Add one with + to browse an account's containers.");
        Node refresh = iconButton(Feather.REFRESH_CW, "List the containers again", this::list);
        add(styled(row(growing(new StoragePicker(app, choice)), refresh), "side-tools"));
        add(growing(new AsyncPane<>(containers, none, this::content, this::list)));
        choice.name.subscribe((before, now) -> list());
        choice.preferring(current.get().connection().saved());
    }

    private void list() {
        choice.entry().ifPresentOrElse(this::list, containers::reset);
    }

    private void list(StorageEntry entry) {
        containers.start(
                "Listing " + entry.account().name(),
                progress -> stores.apply(entry).containers(progress).orElse(List.of(entry.container())));
    }

    private Node content(List<String> names) {
        if (names.isEmpty()) {
            return Placeholders.empty(
                    Feather.INBOX, "No containers", "An upload or a load creates the one that it needs.");
        }
        VBox list = new VBox();
        for (String name : names) {
            Runnable open = () ->
                    choice.entry().ifPresent(entry -> current.get().navigator().storage(entry, new BlobPath(name, "")));
            list.getChildren().add(sideBarEntry("container-" + name, name, Feather.BOX, open));
        }
        return scrolling(list);
    }
}
