package forager.ui.query;

import static forager.ui.common.Controls.dense;
import static forager.ui.common.Controls.field;
import static forager.ui.common.Controls.growing;
import static forager.ui.common.Controls.paragraph;

import atlantafx.base.theme.Styles;
import forager.core.job.Failure;
import forager.ui.common.AsyncState;
import forager.ui.common.ColumnPane;
import forager.ui.common.Controls;
import forager.ui.common.Focus;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.geometry.Bounds;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyEvent;

/** A list of names that floats over the tab, and narrows as the user types. */
final class NameChooser extends ColumnPane {
    private static final int WIDTH = 280;
    private static final int HEIGHT = 260;

    private final StringProperty typed = new SimpleStringProperty("");
    private final TextField search;
    private final ListView<String> list;
    private final AsyncState<List<String>> names;
    private final Consumer<String> choose;
    private final Runnable leave;
    private String current = "";

    /**
     * @param none what to say if there are no names at all
     * @param leave gives the keyboard back
     */
    NameChooser(
            String id,
            String prompt,
            String none,
            AsyncState<List<String>> names,
            Consumer<String> choose,
            Runnable leave) {
        super("name-chooser");
        this.names = names;
        this.choose = choose;
        this.leave = leave;
        this.search = field(id + "-search", typed, prompt);
        this.list = dense(id + "-list", prompt, new ListView<>());
        list.setFixedCellSize(24);
        list.setFocusTraversable(false);
        Label placeholder = paragraph("", Styles.TEXT_MUTED);
        list.setPlaceholder(placeholder);
        list.setOnMouseClicked(event -> {
            if (event.getTarget() instanceof Node target
                    && Stream.iterate(target, Objects::nonNull, Node::getParent)
                            .anyMatch(node -> node instanceof ListCell<?> cell && !cell.isEmpty())) {
                accept();
            }
        });
        add(search, growing(list));
        setManaged(false);
        setVisible(false);
        addEventFilter(KeyEvent.KEY_PRESSED, this::press);
        Controls.follow(this, sceneProperty().flatMap(Scene::focusOwnerProperty), owner -> {
            if (!Focus.isWithin(this)) {
                setVisible(false);
            }
        });
        typed.subscribe((before, now) -> narrow());
        names.state().subscribe(state -> {
            placeholder.setText(names.value()
                    .map(all -> all.isEmpty() ? none : "Nothing matches")
                    .or(() -> names.failure().map(Failure::getMessage))
                    .orElse("Reading…"));
            narrow();
        });
    }

    /** @param chosenNow the name that starts out selected, if it is listed */
    void openBelow(Node anchor, String chosenNow) {
        current = chosenNow;
        typed.set("");
        narrow();
        Bounds below = getParent().sceneToLocal(anchor.localToScene(anchor.getLayoutBounds()));
        resizeRelocate(
                Math.max(
                        0,
                        Math.min(below.getMinX(), getParent().getLayoutBounds().getWidth() - WIDTH - 4)),
                below.getMaxY() + 2,
                WIDTH,
                HEIGHT);

        setVisible(true);
        search.requestFocus();
    }

    private void narrow() {
        String wanted = typed.get().strip().toLowerCase(Locale.ROOT);
        list.getItems()
                .setAll(names.value().orElse(List.of()).stream()
                        .filter(name -> name.toLowerCase(Locale.ROOT).contains(wanted))
                        .sorted(Comparator.comparing(
                                name -> !name.toLowerCase(Locale.ROOT).startsWith(wanted)))
                        .toList());
        select(wanted.isEmpty() ? Math.max(0, list.getItems().indexOf(current)) : 0);
    }

    private void select(int index) {
        if (!list.getItems().isEmpty()) {
            list.getSelectionModel().select(Math.floorMod(index, list.getItems().size()));
            list.scrollTo(Math.max(0, list.getSelectionModel().getSelectedIndex() - 4));
        }
    }

    private void press(KeyEvent event) {
        switch (event.getCode()) {
            case UP -> select(list.getSelectionModel().getSelectedIndex() - 1);
            case DOWN -> select(list.getSelectionModel().getSelectedIndex() + 1);
            case ENTER -> accept();
            case ESCAPE -> close();
            default -> {
                return;
            }
        }
        event.consume();
    }

    private void accept() {
        String name = list.getSelectionModel().getSelectedItem();
        if (name != null) {
            close();
            choose.accept(name);
        }
    }

    private void close() {
        leave.run();
        setVisible(false);
    }
}
