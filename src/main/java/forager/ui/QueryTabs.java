package forager.ui;

import forager.app.Drafts;
import forager.app.Settings;
import forager.core.sql.Script;
import forager.ui.common.AppContext;
import forager.ui.common.ConnectionContext;
import forager.ui.common.Navigator;
import forager.ui.query.QueryView;
import forager.ui.query.QueryViewModel;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import javafx.scene.control.Tab;
import javafx.scene.control.TabPane;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** Opens one connection's editor tabs: new ones, scripts, and those that were open when the window last was. */
final class QueryTabs {
    private final ConnectionContext site;
    private final Navigator navigator;
    private final TabPane tabs;
    private final Map<Tab, Drafts.Draft> open = new HashMap<>();

    QueryTabs(ConnectionContext site, Navigator navigator, TabPane tabs) {
        this.site = site;
        this.navigator = navigator;
        this.tabs = tabs;
    }

    /** For when the connection has been edited or deleted. The tabs come back under whichever takes its place. */
    void retire() {
        open.keySet().forEach(tab -> model(tab).retire());
    }

    /** Local takes in the tabs of connections that have since been deleted. */
    void restore(Runnable then) {
        AppContext app = site.app();
        app.runMinor(
                "Opening the queries",
                progress -> {
                    Settings settings = app.workbench().setup().read();
                    return app.workbench()
                            .drafts()
                            .take(draft -> site.isLocal()
                                    ? settings.connection(draft.connection()).isEmpty()
                                    : draft.connection().equals(site.warehouse().name()));
                },
                drafts -> {
                    drafts.stream()
                            .filter(draft -> open.values().stream()
                                    .noneMatch(other -> other.id().equals(draft.id())))
                            .forEach(this::bringBack);
                    then.run();
                });
    }

    /** A script that the window was launched with is open already. */
    private void bringBack(Drafts.Draft draft) {
        if (draft.unedited() && tabOf(draft).isPresent()) {
            site.app()
                    .inBackground(
                            "Closing the query",
                            () -> site.app().workbench().drafts().delete(draft.id()));
        } else {
            add(draft);
        }
    }

    private Optional<Tab> tabOf(Drafts.Draft script) {
        return open.keySet().stream()
                .filter(tab -> model(tab).isOf(Path.of(script.file())))
                .findFirst();
    }

    private static QueryViewModel model(Tab tab) {
        return ((QueryView) tab.getContent()).model();
    }

    void open(String text) {
        String title = IntStream.iterate(1, number -> number + 1)
                .mapToObj(number -> "Query " + number)
                .filter(name ->
                        open.values().stream().noneMatch(draft -> draft.title().equals(name)))
                .findFirst()
                .orElseThrow();
        select(add(Drafts.Draft.of(site.warehouse().name(), title, text, Optional.empty())));
    }

    void open(List<Path> scripts) {
        for (Path file : scripts) {
            site.app()
                    .runMinor(
                            "Open " + file.getFileName(),
                            progress -> Drafts.Draft.of(
                                    site.warehouse().name(),
                                    String.valueOf(file.getFileName()),
                                    Script.read(file),
                                    Optional.of(file)),
                            draft -> {
                                Tab tab = tabOf(draft).orElseGet(() -> add(draft));
                                model(tab).fileReads(draft.text());
                                select(tab);
                            });
        }
    }

    private void select(Tab tab) {
        tabs.getSelectionModel().select(tab);
        ((QueryView) tab.getContent()).focus();
    }

    private Tab add(Drafts.Draft draft) {
        QueryViewModel model = new QueryViewModel(site, draft, navigator);
        QueryView view = new QueryView(model, navigator);
        Tab tab = new Tab("", view);
        tab.textProperty().bind(model.tabTitle());
        ConnectionTabs.describe(tab, List.of("query", draft.id()));
        tab.setGraphic(new FontIcon(Feather.TERMINAL));
        Runnable close = () -> {
            tabs.getTabs().remove(tab);
            open.remove(tab);
            view.dispose();
        };
        tab.setOnCloseRequest(event -> {
            event.consume();
            if (model.hasUnsavedWork()) {
                site.app()
                        .dialogs()
                        .confirm(
                                "Close " + tab.getText().replace(" •", "") + "?",
                                "Text that is not saved in a file is lost, and a statement that is running is stopped. What was run stays in the history.",
                                "Close the tab",
                                close);
            } else {
                close.run();
            }
        });
        open.put(tab, draft);
        tabs.getTabs().add(tab);
        return tab;
    }
}
