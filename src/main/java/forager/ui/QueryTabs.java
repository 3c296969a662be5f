package forager.ui;

import forager.app.Drafts.Draft;
import forager.app.Settings;
import forager.app.Workbench;
import forager.core.job.Work;
import forager.core.sql.Script;
import forager.ui.common.ViewContext;
import forager.ui.query.QueryView;
import forager.ui.query.QueryViewModel;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javafx.scene.control.Tab;
import org.kordamp.ikonli.feather.Feather;

/** Opens one connection's editor tabs: new ones, scripts, and those that were open when the window last was. */
final class QueryTabs {
    private final ViewContext context;
    private final Workbench workbench;
    private final String connectionName;
    private final ConnectionTabs tabs;
    private final ScreenRegistry screens;
    private final Map<Draft, Tab> open = new HashMap<>();

    QueryTabs(ViewContext context, ConnectionTabs tabs, ScreenRegistry screens) {
        this.context = context;
        this.workbench = context.app().workbench();
        this.connectionName = context.connection().warehouse().name();
        this.tabs = tabs;
        this.screens = screens;
    }

    void restore(Runnable then) {
        Work<List<Draft>> taking = progress -> {
            Settings settings = workbench.settingsStore().read();
            return workbench.drafts().take(draft -> context.connection().ownsDraftsOf(draft.connection(), settings));
        };
        context.scope().runMinor("Opening the queries", taking, drafts -> {
            drafts.forEach(this::restore);
            then.run();
        });
    }

    private void restore(Draft draft) {
        if (open.keySet().stream().anyMatch(other -> other.id().equals(draft.id()))) {
            return;
        }
        // A script that the window was launched with is open already.
        if (draft.unedited() && tabOf(draft).isPresent()) {
            context.scope()
                    .inBackground("Closing the query", () -> workbench.drafts().delete(draft.id()));
        } else {
            add(draft);
        }
    }

    private Optional<Tab> tabOf(Draft script) {
        return open.values().stream()
                .filter(tab -> view(tab).model.document.isOf(Path.of(script.file())))
                .findFirst();
    }

    private static QueryView view(Tab tab) {
        return (QueryView) tab.getContent();
    }

    void open(String text) {
        List<String> titles = open.keySet().stream().map(Draft::title).toList();
        int number = 1;
        while (titles.contains("Query " + number)) {
            number++;
        }
        select(add(Draft.of(connectionName, "Query " + number, text, Optional.empty())));
    }

    void open(Path file) {
        String title = String.valueOf(file.getFileName());
        Work<Draft> reading = progress -> Draft.of(connectionName, title, Script.read(file), Optional.of(file));
        context.scope().runMinor("Open " + title, reading, draft -> {
            Tab tab = tabOf(draft).orElseGet(() -> add(draft));
            view(tab).model.document.reload(draft.text());
            select(tab);
        });
    }

    private void select(Tab tab) {
        tabs.getSelectionModel().select(tab);
        view(tab).focus();
    }

    private Tab add(Draft draft) {
        Tab tab = tabs.add(List.of("query", draft.id()), Feather.TERMINAL, own -> {
            own.scope().onClose(() -> open.remove(draft));
            return new Tab("", screens.query(own, draft));
        });
        QueryViewModel model = view(tab).model;
        tab.textProperty().bind(model.tabTitle());
        Runnable close = () -> {
            model.discard();
            tabs.close(tab);
        };
        tab.setOnCloseRequest(event -> {
            event.consume();
            if (model.hasUnsavedWork()) {
                String loss =
                        "Text that is not saved in a file is lost, and a statement that is running is stopped. What was run stays in the history.";
                String title = tab.getText().replace(" •", "");
                context.dialogs().confirm("Close " + title + "?", loss, "Close the tab", close);
            } else {
                close.run();
            }
        });
        open.put(draft, tab);
        return tab;
    }
}
