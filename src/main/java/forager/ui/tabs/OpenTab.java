package forager.ui.tabs;

import static forager.ui.common.Controls.label;
import static forager.ui.common.Controls.row;
import static forager.ui.common.Controls.shownIf;
import static forager.ui.common.Controls.styled;

import forager.ui.common.ConnectionContext;
import forager.ui.common.Focus;
import forager.ui.common.Resting;
import forager.ui.common.Scope;
import forager.ui.common.Titled;
import forager.ui.common.ViewContext;
import java.lang.ref.WeakReference;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import javafx.beans.binding.Bindings;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.ButtonBase;
import javafx.scene.control.Label;
import javafx.scene.control.Tab;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.StackPane;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.javafx.FontIcon;

/** One tab. Its screen is made when it is first shown, so a tab from the last launch connects to nothing until then. */
public final class OpenTab extends Tab {
    /** What a tab with the user's own text in it does differently. */
    public interface Document {
        boolean hasUnsavedWork();

        void discard();

        void rename(String title);
    }

    public final TabKey key;
    public final ConnectionContext connection;
    public final Scope scope;

    /** Tells apart tabs with the same key, such as a pack before and after it was edited. */
    final Object subject;

    private final StringProperty ownTitle = new SimpleStringProperty();
    private final StringProperty givenTitle = new SimpleStringProperty("");
    private final Supplier<Node> screen;
    private final Node restingPlace = Focus.restingPlace();
    private final StackPane content = new StackPane(restingPlace);

    private Optional<Document> document = Optional.empty();
    private Consumer<Node> whenMade = made -> {};
    private @Nullable Node view;
    private WeakReference<@Nullable Node> lastFocused = new WeakReference<>(null);

    /** @param context with a scope of its own, which closes with the tab */
    public OpenTab(
            ViewContext context,
            List<String> words,
            Object subject,
            Ikon icon,
            String title,
            Function<ViewContext, Node> screen) {
        this.connection = context.connection();
        this.key = new TabKey(connection.warehouse().name(), words);
        this.subject = subject;
        this.scope = context.scope();
        this.screen = () -> screen.apply(context);
        Label owner = label(connection.title(), "owner", connection.saved().isPresent() ? "cluster" : "local");
        ownTitle.set(title);
        textProperty().bind(Bindings.when(givenTitle.isEmpty()).then(ownTitle).otherwise(givenTitle));
        Tooltip tip = new Tooltip();
        tip.textProperty().bind(textProperty().map(text -> text + " on " + connection.title()));
        setTooltip(tip);
        ObservableValue<Boolean> several =
                context.app().settings().map(settings -> !settings.connections().isEmpty());
        setGraphic(styled(row(new FontIcon(icon), shownIf(several, owner)), "tab-marks"));
        content.setMinSize(0, 0);
        content.setAlignment(Pos.TOP_LEFT);
        setContent(content);
    }

    public void holdDocument(Document held, ObservableValue<String> title) {
        document = Optional.of(held);
        ownTitle.bind(title);
    }

    Optional<Document> document() {
        return document;
    }

    public void whenMade(Consumer<Node> action) {
        whenMade = action;
    }

    /** Empty if it has never been shown. */
    public Optional<Node> madeView() {
        return Optional.ofNullable(view);
    }

    public Node view() {
        if (view == null) {
            view = screen.get();
            content.getChildren().add(view);
            whenMade.accept(view);
            if (view instanceof Resting resting) {
                selectedProperty().subscribe(resting::setInFront);
            }
            if (view instanceof Titled titled) {
                ownTitle.bind(titled.title());
            }
        }
        return view;
    }

    /** Without the mark for unsaved changes. */
    public String title() {
        return getText().replaceFirst(" •$", "");
    }

    void rename(String title) {
        document.ifPresentOrElse(held -> held.rename(title), () -> givenTitle.set(title));
    }

    /** A document keeps its own title, which may come from its text. */
    TabLayout.Place place(boolean right) {
        Set<TabLayout.Mark> marks = EnumSet.noneOf(TabLayout.Mark.class);
        Map.of(
                        TabLayout.Mark.SELECTED,
                        isSelected(),
                        TabLayout.Mark.RIGHT,
                        right,
                        TabLayout.Mark.RENAMED,
                        !givenTitle.get().isEmpty())
                .forEach((mark, has) -> {
                    if (has) {
                        marks.add(mark);
                    }
                });
        return new TabLayout.Place(key, document.isPresent() ? "" : getText(), marks);
    }

    void takeTitle(TabLayout.Place place) {
        if (place.marks().contains(TabLayout.Mark.RENAMED)) {
            givenTitle.set(place.title());
        } else if (view == null && !place.title().isEmpty()) {
            ownTitle.set(place.title());
        }
    }

    void noteFocus(Node focused) {
        if (Focus.isInside(focused, content) && !(focused instanceof ButtonBase)) {
            lastFocused = new WeakReference<>(focused);
        }
    }

    /** Puts the keyboard where it last was in this tab, or else in the editor or a form's first field. */
    void focus() {
        Node last = lastFocused.get();
        focus(
                last != null && Focus.canTake(last)
                        ? Optional.of(last)
                        : Focus.first(content, ".code-area")
                                .or(() -> Focus.first(content, ".first-focus"))
                                .or(() -> Focus.first(content, ".form .text-input")));
    }

    /** For a keyboard that has lost its control. It does not go to a form's field, where Enter would start a job. */
    void rest() {
        focus(Focus.first(content, ".code-area"));
    }

    private void focus(Optional<Node> target) {
        target.orElse(restingPlace).requestFocus();
    }
}
