package forager.ui.query;

import static forager.ui.common.Controls.button;
import static forager.ui.common.Controls.field;
import static forager.ui.common.Controls.growing;
import static forager.ui.common.Controls.label;
import static forager.ui.common.Controls.message;
import static forager.ui.common.Controls.named;
import static forager.ui.common.Controls.row;
import static forager.ui.common.Controls.spacer;
import static forager.ui.common.Controls.spoken;
import static forager.ui.common.Controls.styled;

import atlantafx.base.theme.Styles;
import forager.app.QueryHistory;
import forager.core.job.Quantities;
import forager.ui.common.AppContext;
import forager.ui.common.AsyncState;
import forager.ui.common.Navigator;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** What was run before, on any connection. Choosing an entry opens it in a new tab. */
final class HistoryView extends VBox {
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("d MMM HH:mm", Locale.US);

    private final AppContext app;
    private final StringProperty words = new SimpleStringProperty("");
    private final AsyncState<List<QueryHistory.Entry>> found;

    HistoryView(AppContext app, Navigator navigator) {
        this.app = app;
        this.found = AsyncState.minor(app.jobs());
        ListView<QueryHistory.Entry> list = named("history", styled(spoken("History", new ListView<>()), Styles.DENSE));
        list.setCellFactory(view -> new Line());
        list.setPlaceholder(label("Nothing that was run matches", Styles.TEXT_MUTED));
        Button open = named(
                "open-history",
                button(
                        "Open in a new tab",
                        () -> navigator.query(
                                list.getSelectionModel().getSelectedItem().text()),
                        Styles.SMALL));
        open.disableProperty()
                .bind(list.getSelectionModel().selectedItemProperty().isNull());
        list.setOnMouseClicked(event -> {
            if (event.getClickCount() == 2) {
                open.fire();
            }
        });
        list.setOnKeyPressed(event -> {
            if (event.getCode() == KeyCode.ENTER) {
                open.fire();
            }
        });
        found.whenDone(list.getItems()::setAll);
        words.subscribe((before, now) -> refresh());
        getChildren()
                .addAll(
                        row(
                                growing(field("history-search", words, "Search the history")),
                                open,
                                button("Clear…", this::clear, Styles.SMALL, Styles.FLAT)),
                        message(found.problem(), Styles.DANGER),
                        growing(list));
        setSpacing(6);
    }

    void refresh() {
        String wanted = words.get();
        found.start("Reading the history", progress -> app.workbench().history().search(wanted));
    }

    private void clear() {
        app.dialogs()
                .confirm(
                        "Clear the history?",
                        "This forgets everything that was run, on every connection.",
                        "Clear",
                        () -> app.runMinor(
                                "Clearing the history",
                                progress -> {
                                    app.workbench().history().clear();
                                    return true;
                                },
                                done -> refresh()));
    }

    private static final class Line extends ListCell<QueryHistory.Entry> {
        Line() {
            setPrefWidth(0);
        }

        @Override
        protected void updateItem(QueryHistory.@Nullable Entry entry, boolean empty) {
            super.updateItem(entry, empty);
            if (entry == null) {
                setGraphic(null);
                return;
            }
            Label facts = label(
                    String.join(
                            " · ",
                            entry.outcome(),
                            Quantities.time(Duration.ofMillis(entry.tookMillis())),
                            entry.connection(),
                            TIME.format(
                                    Instant.ofEpochMilli(entry.startedMillis()).atZone(ZoneId.systemDefault()))),
                    Styles.TEXT_MUTED,
                    Styles.TEXT_SMALL);
            facts.setMinWidth(USE_PREF_SIZE);
            setGraphic(row(
                    label(
                            entry.text()
                                    .substring(0, Math.min(300, entry.text().length()))
                                    .replaceAll("\\s+", " "),
                            "code"),
                    spacer(),
                    facts));
        }
    }
}
