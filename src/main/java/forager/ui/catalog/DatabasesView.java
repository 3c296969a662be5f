package forager.ui.catalog;

import static forager.ui.common.Controls.button;
import static forager.ui.common.Controls.caption;
import static forager.ui.common.Controls.cells;
import static forager.ui.common.Controls.dense;
import static forager.ui.common.Controls.follow;
import static forager.ui.common.Controls.growing;
import static forager.ui.common.Controls.label;
import static forager.ui.common.Controls.muted;
import static forager.ui.common.Controls.onKey;
import static forager.ui.common.Controls.row;
import static forager.ui.common.Controls.showOnly;
import static forager.ui.common.Controls.shownIf;
import static forager.ui.common.Controls.spacer;
import static forager.ui.common.Controls.spoken;
import static forager.ui.common.Controls.styled;
import static java.util.stream.Collectors.joining;

import atlantafx.base.theme.Styles;
import forager.core.data.Column;
import forager.core.job.Quantities;
import forager.core.sql.TableName;
import forager.engine.Catalog;
import forager.ui.common.AsyncPane;
import forager.ui.common.AsyncState;
import forager.ui.common.ColumnPane;
import forager.ui.common.ConnectionContext;
import forager.ui.common.Focus;
import forager.ui.common.JobKind;
import forager.ui.common.Navigator;
import forager.ui.common.ViewContext;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.scene.Node;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.control.MenuItem;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseButton;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** A connection's own page: its databases, and beside them the chosen one's tables. */
public final class DatabasesView extends ColumnPane {
    private final CatalogViewModel model;
    private final Navigator open;
    private final ListView<String> databases = styled(dense("databases", "Databases", new ListView<>()), "first-focus");
    private final ListView<Catalog.Entry> tables = dense("database-tables", "Tables", new ListView<>());
    private final AsyncState<List<Catalog.Entry>> listing;
    private String wanted = "";

    public DatabasesView(CatalogViewModel model, ViewContext context) {
        super("page");
        this.model = model;
        this.open = context.navigator();
        this.listing = context.scope().state(JobKind.MINOR);
        ConnectionContext connection = model.connection;
        cells(
                databases,
                name -> line(
                        Feather.DATABASE,
                        name,
                        model.index
                                .get()
                                .database(name)
                                .map(known -> Quantities.count(known.tables().size(), "table"))
                                .orElse("")));
        cells(
                tables,
                table -> line(
                        table.view() ? Feather.EYE : Feather.COLUMNS,
                        table.name().table(),
                        columnsOf(table.name())));
        follow(this, model.index, index -> Stream.of(databases, tables).forEach(ListView::refresh));
        databases.setMinWidth(220);
        databases.setPrefWidth(280);
        databases.getSelectionModel().selectedItemProperty().subscribe((before, name) -> {
            if (name != null) {
                wanted = name;
                listing.start(
                        "Listing " + name,
                        connection.inSession(session -> session.catalog().tables(name)));
            }
        });
        listing.whenDone(tables.getItems()::setAll);
        tables.setPlaceholder(muted("No tables that you may see"));
        Runnable openTable =
                () -> Optional.ofNullable(tables.getSelectionModel().getSelectedItem())
                        .ifPresent(table -> open.table(table.name()));
        tables.setOnMouseClicked(event -> {
            if (event.getButton() == MouseButton.PRIMARY
                    && event.getTarget() instanceof Node clicked
                    && !(clicked instanceof ListCell<?> cell && cell.isEmpty())) {
                openTable.run();
            }
        });
        tables.addEventFilter(KeyEvent.KEY_PRESSED, onKey(KeyCode.ENTER, openTable));
        tables.addEventFilter(KeyEvent.KEY_PRESSED, onKey(KeyCode.LEFT, databases::requestFocus));
        Stream.of(KeyCode.ENTER, KeyCode.RIGHT)
                .forEach(key -> databases.addEventFilter(KeyEvent.KEY_PRESSED, onKey(key, () -> {
                    tables.requestFocus();
                    tables.getSelectionModel().selectFirst();
                })));
        tables.setOnContextMenuRequested(event -> Optional.ofNullable(
                        tables.getSelectionModel().getSelectedItem())
                .ifPresent(table -> new ContextMenu(
                                new CatalogActions(new CatalogNode(new CatalogItem.TableEntry(table), model), open)
                                        .menu()
                                        .toArray(MenuItem[]::new))
                        .show(getScene().getWindow(), event.getScreenX(), event.getScreenY())));

        Label about = muted("");
        HBox lists = new HBox(12, databases, growing(new AsyncPane<>(listing, found -> tables)));
        add(row(
                label(connection.title(), Styles.TITLE_4),
                about,
                spacer(),
                button("New query", Feather.TERMINAL, () -> open.query(""), Styles.FLAT),
                shownIf(
                        new SimpleBooleanProperty(connection.saved().isPresent()),
                        button("edit-connection", "Edit", Feather.EDIT_2, open::editConnection, Styles.FLAT))));
        // The lists stay, with the keyboard, while the databases are listed again.
        StackPane body = new StackPane(lists);
        Node status = new AsyncPane<>(model.databases, names -> new Region(), model::reconnect);
        follow(this, model.databases.state(), state -> {
            model.databases.value().ifPresent(this::list);
            about.setText(connection.warehouse().describe());
            boolean listed = model.databases.value().isPresent()
                    || (model.databases.running().get() && !databases.getItems().isEmpty());
            boolean hadKeyboard = getParent() != null && Focus.isWithin(getParent());
            if (!body.getChildren().contains(listed ? lists : status)) {
                showOnly(body, listed ? lists : status);
                if (listed && hadKeyboard) {
                    databases.requestFocus();
                }
            }
        });
        add(growing(body));
        model.connect();
    }

    /** @param database empty to leave the choice as it is */
    public void select(String database) {
        if (!database.isEmpty()) {
            wanted = database;
            model.databases.value().ifPresent(this::list);
        }
    }

    /** It starts on the user's own database, or else on one that has tables. */
    private void list(List<String> names) {
        String chosen = Stream.concat(
                        Stream.of(
                                wanted,
                                model.connection.warehouse().writeDatabase().orElse("")),
                        names.stream()
                                .sorted(Comparator.comparing(
                                        name -> List.of("default", "main").contains(name))))
                .filter(names::contains)
                .findFirst()
                .orElse("");
        databases.getItems().setAll(names);
        databases.getSelectionModel().clearSelection();
        databases.getSelectionModel().select(names.indexOf(chosen));
        databases.scrollTo(Math.max(0, names.indexOf(chosen) - 5));
    }

    private String columnsOf(TableName table) {
        return model.index.get().database(table.database()).stream()
                .flatMap(known -> known.tables().stream())
                .filter(known -> known.name().equals(table.table()))
                .flatMap(known -> known.columns().stream())
                .limit(30)
                .map(Column::name)
                .collect(joining(", "));
    }

    private static Node line(Ikon icon, String name, String detail) {
        Label title = label(name);
        title.setGraphic(styled(new FontIcon(icon), "field-icon"));
        Label more = caption(detail);
        more.setPrefWidth(0);
        more.setMaxWidth(Double.MAX_VALUE);
        HBox line = spoken(name, row(title, growing(more)));
        line.setPrefWidth(Region.USE_COMPUTED_SIZE);
        return line;
    }
}
