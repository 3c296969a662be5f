package forager.ui.storage;

import static forager.ui.common.Controls.button;
import static forager.ui.common.Controls.growing;
import static forager.ui.common.Controls.iconButton;
import static forager.ui.common.Controls.named;
import static forager.ui.common.Controls.row;
import static forager.ui.common.Controls.scrolling;
import static forager.ui.common.Controls.styled;

import atlantafx.base.theme.Styles;
import forager.store.BlobPath;
import forager.ui.common.AsyncPane;
import forager.ui.common.AsyncState;
import forager.ui.common.ConnectionContext;
import forager.ui.common.Navigator;
import forager.ui.common.Placeholders;
import forager.ui.connections.StorageChoice;
import forager.ui.connections.StoragePicker;
import java.util.List;
import java.util.function.Supplier;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** The side bar's list of one account's containers. Nothing is fetched until it is first shown. */
public final class ContainersView extends VBox {
    private final ConnectionContext site;
    private final Navigator navigator;
    private final StorageChoice choice;
    private final AsyncState<List<String>> containers;

    public ContainersView(ConnectionContext site, Navigator navigator) {
        this.site = site;
        this.navigator = navigator;
        this.choice = new StorageChoice(site.app());
        this.containers = AsyncState.minor(site.app().jobs());
        Supplier<Node> none = () -> Placeholders.empty(
                Feather.CLOUD, "No storage entry", "Add one with + to browse an account's containers.");
        getChildren()
                .addAll(
                        styled(
                                row(
                                        growing(new StoragePicker(choice)),
                                        iconButton(Feather.REFRESH_CW, "List the containers again", this::list)),
                                "side-tools"),
                        growing(new AsyncPane<>(containers, none, this::content, this::list)));
        choice.name().addListener((observable, before, now) -> list());
    }

    public void shown() {
        if (choice.entry().isEmpty()) {
            choice.preferring(site.connection());
        }
    }

    private void list() {
        choice.entry()
                .ifPresentOrElse(
                        entry -> containers.start(
                                "Listing " + entry.account().name(),
                                progress -> site.app()
                                        .workbench()
                                        .storage(entry, "")
                                        .store()
                                        .containers(progress)
                                        .orElse(List.of(entry.container()))),
                        () -> containers.show(new AsyncState.Idle<>()));
    }

    private Node content(List<String> names) {
        if (names.isEmpty()) {
            return Placeholders.empty(
                    Feather.INBOX, "No containers", "An upload or a load creates the one that it needs.");
        }
        VBox list = new VBox();
        for (String name : names) {
            Button open = button(
                    name,
                    Feather.BOX,
                    () -> choice.entry().ifPresent(entry -> navigator.storage(entry, new BlobPath(name, ""))),
                    Styles.FLAT,
                    "pack-entry");
            open.setMinWidth(0);
            open.setMaxWidth(Double.MAX_VALUE);
            list.getChildren().add(named("container-" + name, open));
        }
        return scrolling(list);
    }
}
