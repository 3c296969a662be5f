package forager.ui.query;

import static forager.ui.common.Controls.button;
import static forager.ui.common.Controls.caption;
import static forager.ui.common.Controls.cells;
import static forager.ui.common.Controls.dense;
import static forager.ui.common.Controls.disabledIf;
import static forager.ui.common.Controls.field;
import static forager.ui.common.Controls.growing;
import static forager.ui.common.Controls.label;
import static forager.ui.common.Controls.linkButton;
import static forager.ui.common.Controls.message;
import static forager.ui.common.Controls.muted;
import static forager.ui.common.Controls.onDoubleClick;
import static forager.ui.common.Controls.onKey;
import static forager.ui.common.Controls.row;
import static forager.ui.common.Controls.spacer;

import atlantafx.base.theme.Styles;
import forager.app.QueryHistory;
import forager.core.job.Quantities;
import forager.ui.common.AsyncState;
import forager.ui.common.ColumnPane;
import forager.ui.common.JobKind;
import forager.ui.common.ViewContext;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import javafx.scene.input.KeyCode;

/** What was run before, on any connection. Choosing an entry opens it in a new tab. */
final class HistoryView extends ColumnPane {
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("d MMM HH:mm", Locale.US);

    private final ViewContext context;
    private final QueryHistory history;
    private final StringProperty words = new SimpleStringProperty("");
    private final AsyncState<List<QueryHistory.Entry>> found;

    HistoryView(QueryHistory history, ViewContext context) {
        this.context = context;
        this.history = history;
        this.found = context.scope().state(JobKind.MINOR);
        ListView<QueryHistory.Entry> list = dense("history", "History", new ListView<>());
        cells(list, HistoryView::line);
        list.setPlaceholder(muted("Nothing that was run matches"));
        ReadOnlyObjectProperty<QueryHistory.Entry> selected =
                list.getSelectionModel().selectedItemProperty();
        Runnable openSelected = () -> context.navigator().query(selected.get().text());
        Button open =
                disabledIf(selected.isNull(), button("open-history", "Open in a new tab", openSelected, Styles.SMALL));
        onDoubleClick(list, open::fire);
        list.setOnKeyPressed(onKey(KeyCode.ENTER, open::fire));
        found.whenDone(list.getItems()::setAll);
        words.subscribe((before, now) -> refresh());
        Node search = growing(field("history-search", words, "Search the history"));
        add(
                row(search, open, linkButton("Clear…", this::clear)),
                message(found.problem(), Styles.DANGER),
                growing(list));
        setSpacing(6);
    }

    void refresh() {
        String wanted = words.get();
        found.start("Reading the history", progress -> history.search(wanted));
    }

    private void clear() {
        Runnable clear = () -> context.scope().inBackground("Clearing the history", history::clear, this::refresh);
        String loss = "This forgets everything that was run, on every connection.";
        context.dialogs().confirm("Clear the history?", loss, "Clear", clear);
    }

    private static Node line(QueryHistory.Entry entry) {
        String took = Quantities.time(Duration.ofMillis(entry.tookMillis()));
        String time = TIME.format(Instant.ofEpochMilli(entry.startedMillis()).atZone(ZoneId.systemDefault()));
        Label facts = caption(String.join(" · ", entry.outcome(), took, entry.connection(), time));
        facts.setMinWidth(USE_PREF_SIZE);
        String start = entry.text().substring(0, Math.min(300, entry.text().length()));
        return row(label(start.replaceAll("\\s+", " "), "code"), spacer(), facts);
    }
}
