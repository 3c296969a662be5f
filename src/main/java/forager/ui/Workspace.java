package forager.ui;

import static forager.ui.common.Controls.named;

import forager.app.Drafts;
import forager.app.SavedConnection;
import forager.app.Settings;
import forager.feature.pack.Packs;
import forager.ui.catalog.CatalogTreeViewModel;
import forager.ui.common.AppContext;
import forager.ui.common.AsyncState;
import forager.ui.common.ConnectionContext;
import forager.ui.connections.ConnectionDialog;
import forager.ui.jobs.Notice;
import forager.ui.tabs.OpenTab;
import forager.ui.tabs.TabArea;
import forager.ui.tabs.TabKey;
import forager.ui.tabs.TabLayout;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.beans.property.IntegerProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleIntegerProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;

/** The connections, which follow the settings, and their tabs. One connection is the current one: new work opens on it. */
final class Workspace {
    private static final String CONNECTION_PREFERENCE = "connection";

    final AppContext app;
    final AsyncState<Packs> packs;
    final TabArea tabs;
    final TaskTabs tasks;
    final Notice notice;
    final CatalogTreeViewModel catalog = new CatalogTreeViewModel();
    /** Local first. */
    final ObservableList<ConnectionScreens> connections = FXCollections.observableArrayList();
    /** That of the tab or the line of the tree that was last chosen, unless the user has picked another since. */
    final ObjectProperty<ConnectionScreens> current = new SimpleObjectProperty<>();
    /** Goes up when the user's dashboards or saved queries have changed. */
    final IntegerProperty savedRevision = new SimpleIntegerProperty();

    private Optional<TabKey> lastChosen = Optional.empty();
    /** The new name of the connection that has just been edited here, by its old one. */
    private Map<String, String> renamed = Map.of();

    private boolean restoring;
    private boolean restored;

    Workspace(AppContext app, AsyncState<Packs> packs, Notice notice) {
        this.app = app;
        this.packs = packs;
        this.notice = notice;
        this.tabs = new TabArea(app.dialogs());
        this.tasks = new TaskTabs(tabs, app.jobs(), notice);
    }

    /** @param scripts to be opened in the editor */
    void start(List<Path> scripts) {
        connections.add(new ConnectionScreens(this, Optional.empty()));
        follow(app.settings().get());
        current.set(named(app.settings().preference(CONNECTION_PREFERENCE, "")).orElse(local()));
        app.settings().subscribe((before, now) -> follow(now));
        tabs.selected()
                .subscribe((before, now) -> now.ifPresent(tab -> {
                    chosen(tab.key);
                    current.get().catalog.connect();
                }));
        tabs.offerInMenus(tab -> named(tab.key.connection())
                .map(owner -> owner.queries.menuItems(tab))
                .orElse(List.of()));
        tabs.whenEntered(tab -> chosen(tab.key));
        tabs.whenLayoutChanges(this::rememberTabs);
        current.subscribe((before, now) -> rememberTabs());
        local().catalog.connect();
        packs.state().subscribe(state -> {
            if (!restoring && !packs.running().get()) {
                restoring = true;
                restore(scripts);
            }
        });
    }

    ConnectionScreens local() {
        return connections.get(0);
    }

    Optional<ConnectionScreens> named(String name) {
        return connections.stream().filter(each -> each.name().equals(name)).findFirst();
    }

    ConnectionScreens of(ConnectionContext connection) {
        return named(connection.warehouse().name()).orElse(local());
    }

    /** Notes the tab or the line of the tree that the user is on. */
    void chosen(TabKey key) {
        lastChosen = Optional.of(key);
        named(key.connection()).ifPresent(current::set);
    }

    /** The words of what was last chosen on the current connection; none if nothing was. */
    List<String> lastChosen() {
        return lastChosen
                .filter(key -> key.connection().equals(current.get().name()))
                .map(TabKey::words)
                .orElse(List.of());
    }

    /** The tab in front comes first. If it is Local's overview, the others wait for its first chart. */
    private void restore(List<Path> scripts) {
        ConnectionScreens last = current.get();
        TabLayout layout = TabLayout.of(app.settings().get(), last.name());
        Optional<TabKey> front = layout.inFront().map(TabLayout.Place::key).filter(key -> scripts.isEmpty());
        last.openScripts(scripts);
        if (!front.map(key -> key.connection().equals(local().name())
                        && key.screen().equals("overview")
                        && local().open(key.words()).isPresent())
                .orElse(false)) {
            local().connection.markSettled();
        }
        local().connection
                .whenSettled(() -> app.scope()
                        .runMinor(
                                "Opening the queries",
                                progress -> app.workbench().drafts().take(draft -> true),
                                drafts -> {
                                    Optional<OpenTab> inUse = tabs.selected().get();
                                    reopen(layout, drafts);
                                    inUse.ifPresentOrElse(tabs::select, tabs::focus);
                                    restored = true;
                                    rememberTabs();
                                }));
    }

    /** Local gets the queries of connections that no longer exist. */
    private void reopen(TabLayout layout, List<Drafts.Draft> drafts) {
        tabs.arrange(() -> {
            layout.places()
                    .forEach(place -> named(place.key().connection())
                            .ifPresent(owner -> owner.tabFor(place.key().words())));
            drafts.forEach(
                    draft -> named(draft.connection()).orElse(local()).queries.restore(draft));
            tabs.takePlaces(layout);
        });
    }

    private void rememberTabs() {
        preferences().forEach(app.settings()::prefer);
    }

    /** Its tabs and its connection. None until those of the last launch have been opened. */
    Map<String, String> preferences() {
        return restored
                ? Map.of(
                        TabLayout.PREFERENCE,
                        tabs.describe().encode(),
                        CONNECTION_PREFERENCE,
                        current.get().name())
                : Map.of();
    }

    private void follow(Settings settings) {
        List<SavedConnection> added = new ArrayList<>(settings.connections());
        List<ConnectionScreens> gone = new ArrayList<>();
        for (ConnectionScreens each : connections.subList(1, connections.size())) {
            if (!added.removeIf(each.connection::adopt)) {
                gone.add(each);
            }
        }
        if (added.isEmpty() && gone.isEmpty()) {
            catalog.show(connections.stream().map(each -> each.catalog).toList());
            return;
        }
        gone.forEach(ConnectionScreens::release);
        List<ConnectionScreens> made = added.stream()
                .map(saved -> new ConnectionScreens(this, Optional.of(saved)))
                .toList();
        connections.addAll(made);
        for (ConnectionScreens old : gone) {
            replace(old, made.stream().filter(each -> isEditOf(old, each)).findFirst());
        }
        ConnectionScreens chosen = current.get();
        FXCollections.sort(
                connections,
                Comparator.comparing(each -> each.connection
                        .saved()
                        .map(settings.connections()::indexOf)
                        .orElse(-1)));
        current.set(chosen);
        catalog.show(connections.stream().map(each -> each.catalog).toList());
    }

    /** Another window may have deleted one connection and added another, whose server must not get its queries. */
    private boolean isEditOf(ConnectionScreens old, ConnectionScreens made) {
        return made.name().equals(renamed.getOrDefault(old.name(), old.name()))
                || made.connection
                        .saved()
                        .map(SavedConnection::profile)
                        .equals(old.connection.saved().map(SavedConnection::profile));
    }

    /** Its tabs open again in their places, on the new settings. Of a deleted connection only the queries stay, on Local. */
    private void replace(ConnectionScreens old, Optional<ConnectionScreens> edited) {
        ConnectionScreens heir = edited.orElse(local());
        TabLayout layout =
                edited.isPresent() ? tabs.describe().withConnectionRenamed(old.name(), heir.name()) : tabs.describe();
        List<Drafts.Draft> drafts = old.queries.draftsFor(edited.orElse(old).name());
        List<OpenTab> oldTabs = tabs.all().stream()
                .filter(tab -> tab.connection.equals(old.connection))
                .toList();
        if (old.equals(current.get())) {
            current.set(heir);
        }
        tabs.arrange(() -> {
            oldTabs.forEach(tabs::remove);
            connections.remove(old);
            old.retire(edited);
            reopen(layout, drafts);
            edited.ifPresent(next -> oldTabs.forEach(next::takeOverForm));
        });
    }

    /** @param existing empty to add one */
    void edit(Optional<SavedConnection> existing) {
        Consumer<String> noteName =
                name -> renamed = existing.map(old -> Map.of(old.name(), name)).orElse(Map.of());
        ConnectionDialog.open(
                app,
                existing,
                noteName,
                name -> named(name).ifPresent(saved -> {
                    renamed = Map.of();
                    current.set(saved);
                    // Its password may be all that has changed.
                    saved.catalog.reconnect();
                    if (existing.isEmpty()) {
                        saved.databases("");
                    }
                }));
    }

    void askToDelete(SavedConnection connection) {
        Runnable delete = () -> app.settings().change(store -> store.deleteConnection(connection.name()), () -> {});
        String loss =
                "Its saved password goes too, and its open queries move to Local. Nothing changes on the cluster.";
        app.dialogs().confirm("Delete the connection " + connection.name() + "?", loss, "Delete", delete);
    }
}
