package forager.ui.tabs;

import static forager.ui.common.Controls.dense;
import static forager.ui.common.Controls.mouseOnly;
import static forager.ui.common.Controls.styled;

import forager.core.job.Quantities;
import forager.ui.common.DialogService;
import forager.ui.common.Focus;
import forager.ui.common.Form;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.collections.FXCollections;
import javafx.css.PseudoClass;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SplitPane;
import javafx.scene.control.Tab;
import javafx.scene.control.TabPane;

/** Every connection's tabs, in one strip or in two side by side. */
public final class TabArea extends SplitPane {
    private final TabPane left = strip("tabs", "Open tabs");
    private final TabPane right = strip("right-tabs", "Tabs on the right");
    private final ObjectProperty<Optional<OpenTab>> selected = new SimpleObjectProperty<>(Optional.empty());
    private final DialogService dialogs;
    private final List<Runnable> layoutListeners = new ArrayList<>();
    /** The last one is that of the tab in front. */
    private final Set<OpenTab> recent = new LinkedHashSet<>();

    private TabPane active = left;
    private boolean arranging;
    private Consumer<OpenTab> whenEntered = tab -> {};
    private Function<OpenTab, List<MenuItem>> moreItems = tab -> List.of();

    public TabArea(DialogService dialogs) {
        this.dialogs = dialogs;
        getItems().add(left);
        sceneProperty().flatMap(Scene::focusOwnerProperty).subscribe((before, now) -> {
            // With no owner before it, the choice was JavaFX's and not the user's.
            if (before != null && now != null) {
                focusMoved(before, now);
            }
        });
    }

    private TabPane strip(String id, String name) {
        TabPane strip = styled(dense(id, name, mouseOnly(new TabPane())), "tab-strip");
        strip.setTabClosingPolicy(TabPane.TabClosingPolicy.ALL_TABS);
        strip.setTabDragPolicy(TabPane.TabDragPolicy.REORDER);
        strip.setMinWidth(320);
        strip.getSelectionModel().selectedItemProperty().subscribe((before, now) -> {
            if (!arranging && now instanceof OpenTab tab) {
                select(tab);
            }
        });
        strip.getTabs().subscribe(this::layoutChanged);
        return strip;
    }

    private void focusMoved(Node before, Node focused) {
        for (TabPane strip : List.of(left, right)) {
            if (Focus.isInside(focused, strip) && strip.getSelectionModel().getSelectedItem() instanceof OpenTab tab) {
                activate(strip);
                if (!Focus.isInside(before, strip)) {
                    whenEntered.accept(tab);
                }
                if (focused.equals(strip)) {
                    // A click on the strip itself.
                    Platform.runLater(this::focus);
                } else {
                    tab.noteFocus(focused);
                }
            }
        }
    }

    /** The one in front, on the side that was last used. */
    public ReadOnlyObjectProperty<Optional<OpenTab>> selected() {
        return selected;
    }

    public List<OpenTab> all() {
        return Stream.concat(left.getTabs().stream(), right.getTabs().stream())
                .map(OpenTab.class::cast)
                .toList();
    }

    public Optional<OpenTab> find(TabKey key, Object subject) {
        return all().stream()
                .filter(tab -> tab.key.equals(key) && tab.subject.equals(subject))
                .findFirst();
    }

    /** Adds to each tab's menu. */
    public void offerInMenus(Function<OpenTab, List<MenuItem>> items) {
        moreItems = items;
    }

    /** For the keyboard's coming back to the tab in front, from the side bar for example. */
    public void whenEntered(Consumer<OpenTab> listener) {
        whenEntered = listener;
    }

    public void whenLayoutChanges(Runnable listener) {
        layoutListeners.add(listener);
    }

    private void layoutChanged() {
        if (!arranging) {
            layoutListeners.forEach(Runnable::run);
        }
    }

    /** Behind the others, unless there are none. */
    public void add(OpenTab tab) {
        tab.setOnCloseRequest(event -> {
            event.consume();
            requestClose(List.of(tab));
        });
        tab.setContextMenu(TabMenu.of(this, tab, moreItems));
        arrange(() -> active.getTabs().add(tab));
    }

    /** Brings a tab forward, and gives it the keyboard. */
    public void select(OpenTab tab) {
        bringForward(tab);
        focus();
    }

    public void bringForward(OpenTab tab) {
        arrange(() -> {
            active = tab.getTabPane();
            active.getSelectionModel().select(tab);
        });
    }

    public void focus() {
        if (getScene() != null) {
            applyCss();
            layout();
            selected.get().ifPresent(OpenTab::focus);
        }
    }

    /** Returns false if there is no tab to take the keyboard. */
    public boolean rest() {
        selected.get().ifPresent(OpenTab::rest);
        return selected.get().isPresent();
    }

    /** Makes several changes as one. Only the tabs that are in front at the end get their screens. */
    public void arrange(Runnable changes) {
        boolean outermost = !arranging;
        arranging = true;
        try {
            changes.run();
            if (outermost) {
                dropEmptySide();
            }
        } finally {
            arranging = !outermost;
        }
        if (outermost) {
            Stream.of(left, right)
                    .flatMap(strip -> inFront(strip).stream())
                    .toList()
                    .forEach(OpenTab::view);
            activate(active);
            layoutChanged();
        }
    }

    private void dropEmptySide() {
        if (left.getTabs().isEmpty()) {
            Optional<OpenTab> front = inFront(right);
            List.copyOf(right.getTabs()).forEach(tab -> move(tab, left));
            front.ifPresent(left.getSelectionModel()::select);
        }
        if (right.getTabs().isEmpty()) {
            active = left;
            getItems().remove(right);
        } else if (!getItems().contains(right)) {
            getItems().add(right);
            setDividerPositions(0.5);
        }
    }

    private void activate(TabPane strip) {
        active = strip;
        Stream.of(left, right)
                .forEach(
                        each -> each.pseudoClassStateChanged(PseudoClass.getPseudoClass("aside"), !each.equals(strip)));
        Optional<OpenTab> front = inFront(strip);
        front.ifPresent(tab -> {
            recent.remove(tab);
            recent.add(tab);
        });
        if (!front.equals(selected.get())) {
            selected.set(front);
        }
    }

    private static Optional<OpenTab> inFront(TabPane strip) {
        return Optional.ofNullable((OpenTab) strip.getSelectionModel().getSelectedItem())
                .filter(strip.getTabs()::contains);
    }

    private static void move(Tab tab, TabPane to) {
        tab.getTabPane().getTabs().remove(tab);
        to.getTabs().add(tab);
    }

    public void moveToOtherSide(OpenTab tab) {
        TabPane other = tab.getTabPane().equals(left) ? right : left;
        arrange(() -> {
            takeOut(tab);
            other.getTabs().add(tab);
            other.getSelectionModel().select(tab);
        });
        select(tab);
    }

    /** Through the tabs of both sides. */
    public void step(int by) {
        List<OpenTab> all = all();
        selected.get().ifPresent(tab -> select(all.get(Math.floorMod(all.indexOf(tab) + by, all.size()))));
    }

    public void askToRename(OpenTab tab) {
        Form.askForName(dialogs, "Rename the tab", "Rename", tab.title(), title -> {
            tab.rename(title);
            layoutChanged();
        });
    }

    /** Asks once if that would lose anything. */
    public void requestClose(List<OpenTab> tabs) {
        List<String> unsaved = tabs.stream()
                .filter(tab ->
                        tab.document().filter(OpenTab.Document::hasUnsavedWork).isPresent())
                .map(OpenTab::title)
                .toList();
        Runnable close = () -> {
            arrange(() -> tabs.forEach(tab -> {
                tab.document().ifPresent(OpenTab.Document::discard);
                remove(tab);
                tab.scope.close();
            }));
            focus();
        };
        if (unsaved.isEmpty()) {
            close.run();
        } else {
            String loss =
                    "Text that is not saved in a file is lost, and a statement that is running is stopped. What was run stays in the history.";
            dialogs.confirm(
                    "Close " + Quantities.some(unsaved) + "?",
                    loss,
                    tabs.size() == 1 ? "Close the tab" : "Close the tabs",
                    close);
        }
    }

    public void requestCloseOthers(OpenTab kept) {
        requestClose(all().stream().filter(tab -> !tab.equals(kept)).toList());
    }

    /** Takes a tab out of its strip, and leaves it working. */
    public void remove(OpenTab tab) {
        Optional.ofNullable(tab.getContextMenu()).ifPresent(TabMenu::dispose);
        arrange(() -> takeOut(tab));
    }

    /** The tab that was used before it comes forward. */
    private void takeOut(OpenTab tab) {
        TabPane strip = tab.getTabPane();
        recent.remove(tab);
        if (strip != null) {
            boolean wasInFront = tab.isSelected();
            strip.getTabs().remove(tab);
            recent.stream()
                    .filter(other -> wasInFront && strip.equals(other.getTabPane()))
                    .reduce((earlier, later) -> later)
                    .ifPresent(strip.getSelectionModel()::select);
        }
    }

    public TabLayout describe() {
        return new TabLayout(all().stream()
                .map(tab -> tab.place(right.equals(tab.getTabPane())))
                .toList());
    }

    /** Gives the open tabs their stored places and titles. Those that the layout does not have go last. */
    public void takePlaces(TabLayout layout) {
        List<TabKey> order = layout.places().stream().map(TabLayout.Place::key).toList();
        arrange(() -> {
            List<OpenTab> front = new ArrayList<>();
            for (OpenTab tab : all()) {
                layout.places().stream()
                        .filter(place -> place.key().equals(tab.key))
                        .findFirst()
                        .ifPresent(place -> {
                            TabPane side = place.marks().contains(TabLayout.Mark.RIGHT) ? right : left;
                            tab.takeTitle(place);
                            if (!side.equals(tab.getTabPane())) {
                                move(tab, side);
                            }
                            if (place.marks().contains(TabLayout.Mark.SELECTED)) {
                                front.add(tab);
                            }
                        });
            }
            for (TabPane strip : List.of(left, right)) {
                FXCollections.sort(
                        strip.getTabs(),
                        Comparator.comparing(
                                tab -> Math.floorMod(order.indexOf(((OpenTab) tab).key), order.size() + 1)));
            }
            front.forEach(tab -> tab.getTabPane().getSelectionModel().select(tab));
        });
    }
}
