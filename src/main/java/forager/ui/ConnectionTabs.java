package forager.ui;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import atlantafx.base.theme.Styles;
import forager.ui.common.Controls;
import forager.ui.common.Disposable;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.collections.FXCollections;
import javafx.event.Event;
import javafx.scene.Node;
import javafx.scene.control.Tab;
import javafx.scene.control.TabPane;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.javafx.FontIcon;

/** One connection's tabs. Those that a few words describe are opened again at the next launch. */
final class ConnectionTabs {
    private static final String CHOSEN = "*";

    final TabPane tabs = Controls.named("tabs", new TabPane());
    private final Map<Object, Tab> open = new HashMap<>();

    ConnectionTabs() {
        tabs.getStyleClass().add(Styles.DENSE);
        tabs.setAccessibleText("Open tabs");
        tabs.setTabClosingPolicy(TabPane.TabClosingPolicy.ALL_TABS);
        tabs.setTabDragPolicy(TabPane.TabDragPolicy.REORDER);
    }

    /**
     * Brings a tab forward, and makes it first if need be. Each key always has the same kind of view.
     *
     * @param words what {@link #restore} is to be given for it; none if it is not to be restored
     */
    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
    <V extends Node> V show(Object key, List<String> words, String title, Ikon icon, Supplier<V> view) {
        Tab tab = open.get(key);
        if (tab == null) {
            V content = view.get();
            tab = new Tab(title, content);
            tab.setGraphic(new FontIcon(icon));
            describe(tab, words);
            tab.setOnClosed(event -> {
                open.remove(key);
                if (content instanceof Disposable disposable) {
                    disposable.dispose();
                }
            });
            open.put(key, tab);
            tabs.getTabs().add(tab);
        }
        tabs.getSelectionModel().select(tab);
        return (V) tab.getContent();
    }

    static void describe(Tab tab, List<String> words) {
        tab.setUserData(
                words.stream().map(word -> URLEncoder.encode(word, UTF_8)).collect(joining(" ")));
    }

    /** A line for each tab. */
    String describe() {
        return tabs.getTabs().stream()
                .map(tab -> (tab.isSelected() ? CHOSEN : "") + tab.getUserData())
                .collect(joining("\n"));
    }

    /** @param opener is given each tab's words, and passes over those that no longer mean anything */
    void restore(String description, Consumer<List<String>> opener) {
        List<String> lines =
                description.lines().map(line -> line.replaceFirst("^\\*", "")).toList();
        Tab chosen = tabs.getSelectionModel().getSelectedItem();
        lines.stream()
                .filter(line -> line.matches("([\\w.*+ -]|%\\p{XDigit}{2})++"))
                .forEach(line -> opener.accept(Stream.of(line.split(" ", -1))
                        .map(word -> URLDecoder.decode(word, UTF_8))
                        .toList()));
        tabs.getSelectionModel().select(chosen);
    }

    /** Puts the tabs in the described order, and chooses the one that was chosen. */
    void arrange(String description) {
        List<String> lines =
                description.lines().map(line -> line.replaceFirst("^\\*", "")).toList();
        if (!lines.isEmpty()
                && lines.containsAll(
                        tabs.getTabs().stream().map(Tab::getUserData).toList())) {
            FXCollections.sort(
                    tabs.getTabs(), Comparator.comparing(tab -> lines.indexOf(String.valueOf(tab.getUserData()))));
            tabs.getTabs().stream()
                    .filter(tab -> description.lines().anyMatch((CHOSEN + tab.getUserData())::equals))
                    .findFirst()
                    .ifPresent(tabs.getSelectionModel()::select);
        }
    }

    Optional<Node> chosen() {
        return Optional.ofNullable(tabs.getSelectionModel().getSelectedItem()).map(Tab::getContent);
    }

    /** As its close button would. */
    void closeChosen() {
        Optional.ofNullable(tabs.getSelectionModel().getSelectedItem()).ifPresent(tab -> {
            Event request = new Event(tab, tab, Tab.TAB_CLOSE_REQUEST_EVENT);
            Optional.ofNullable(tab.getOnCloseRequest()).ifPresent(handler -> handler.handle(request));
            if (!request.isConsumed()) {
                tabs.getTabs().remove(tab);
                Event.fireEvent(tab, new Event(Tab.CLOSED_EVENT));
            }
        });
    }

    void step(int by) {
        tabs.getSelectionModel()
                .select(Math.floorMod(
                        tabs.getSelectionModel().getSelectedIndex() + by,
                        Math.max(1, tabs.getTabs().size())));
        tabs.requestFocus();
    }
}
