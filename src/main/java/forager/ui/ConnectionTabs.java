package forager.ui;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import atlantafx.base.theme.Styles;
import forager.ui.common.Scope;
import forager.ui.common.Titled;
import forager.ui.common.ViewContext;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import javafx.collections.FXCollections;
import javafx.event.Event;
import javafx.scene.Node;
import javafx.scene.control.Tab;
import javafx.scene.control.TabPane;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.javafx.FontIcon;

/** One connection's tabs, each with a scope that closes with it. A few words describe a tab for the next launch. */
final class ConnectionTabs extends TabPane {
    private static final String SELECTED = "*";
    private final ViewContext context;
    private final Map<Object, Tab> open = new HashMap<>();

    ConnectionTabs(ViewContext context) {
        this.context = context;
        setId("tabs");
        getStyleClass().add(Styles.DENSE);
        setAccessibleText("Open tabs");
        setTabClosingPolicy(TabClosingPolicy.ALL_TABS);
        setTabDragPolicy(TabDragPolicy.REORDER);
    }

    /** Brings a tab forward, and makes it first if need be. */
    Node show(List<String> words, Ikon icon, ScreenType.Page page) {
        Object key = List.of(words, page.subject());
        Tab tab = open.get(key);
        if (tab == null) {
            tab = add(words, icon, own -> {
                own.scope().onClose(() -> open.remove(key));
                Tab made = new Tab(page.title(), page.view().apply(own));
                if (made.getContent() instanceof Titled titled) {
                    made.textProperty().bind(titled.title());
                }
                return made;
            });
            open.put(key, tab);
        }
        getSelectionModel().select(tab);
        return tab.getContent();
    }

    /** @param words what {@link #restore} is to be given for it; none if it is not to be restored */
    Tab add(List<String> words, Ikon icon, Function<ViewContext, Tab> factory) {
        Scope scope = context.scope().child();
        Tab tab = factory.apply(context.in(scope));
        tab.setGraphic(new FontIcon(icon));
        tab.setUserData(
                words.stream().map(word -> URLEncoder.encode(word, UTF_8)).collect(joining(" ")));
        tab.setOnClosed(event -> scope.close());
        getTabs().add(tab);
        return tab;
    }

    /** A line for each tab. */
    String describe() {
        return getTabs().stream()
                .map(tab -> (tab.isSelected() ? SELECTED : "") + tab.getUserData())
                .collect(joining("\n"));
    }

    private static List<String> lines(String description) {
        return description.lines().map(line -> line.replaceFirst("^\\*", "")).toList();
    }

    /** @param opener is given each tab's words, and skips those that no longer mean anything */
    void restore(String description, Consumer<List<String>> opener) {
        Tab selected = getSelectionModel().getSelectedItem();
        for (String line : lines(description)) {
            if (line.matches("([\\w.*+ -]|%\\p{XDigit}{2})++")) {
                Stream<String> words = Stream.of(line.split(" ", -1));
                opener.accept(words.map(word -> URLDecoder.decode(word, UTF_8)).toList());
            }
        }
        getSelectionModel().select(selected);
    }

    void keepingSelection(Runnable opening) {
        Tab selected = getSelectionModel().getSelectedItem();
        opening.run();
        if (selected != null) {
            getSelectionModel().select(selected);
        }
    }

    /** Puts the tabs in the described order, and selects the one that was selected. */
    void arrange(String description) {
        List<String> lines = lines(description);
        if (!lines.isEmpty() && getTabs().stream().map(Tab::getUserData).allMatch(lines::contains)) {
            FXCollections.sort(getTabs(), Comparator.comparing(tab -> lines.indexOf((String) tab.getUserData())));
            getTabs().stream()
                    .filter(tab -> description.lines().anyMatch((SELECTED + tab.getUserData())::equals))
                    .findFirst()
                    .ifPresent(getSelectionModel()::select);
        }
    }

    Optional<Tab> selected() {
        return Optional.ofNullable(getSelectionModel().getSelectedItem());
    }

    /** As its close button would. */
    void closeSelected() {
        selected().ifPresent(tab -> {
            Event request = new Event(tab, tab, Tab.TAB_CLOSE_REQUEST_EVENT);
            if (tab.getOnCloseRequest() != null) {
                tab.getOnCloseRequest().handle(request);
            }
            if (!request.isConsumed()) {
                close(tab);
            }
        });
    }

    void close(Tab tab) {
        getTabs().remove(tab);
        Event.fireEvent(tab, new Event(Tab.CLOSED_EVENT));
    }

    void step(int by) {
        int next = getSelectionModel().getSelectedIndex() + by;
        getSelectionModel().select(Math.floorMod(next, Math.max(1, getTabs().size())));
        requestFocus();
    }
}
