package forager.ui.storage;

import static forager.ui.common.Controls.button;
import static forager.ui.common.Controls.caption;
import static forager.ui.common.Controls.code;
import static forager.ui.common.Controls.copy;
import static forager.ui.common.Controls.dense;
import static forager.ui.common.Controls.disabledIf;
import static forager.ui.common.Controls.growing;
import static forager.ui.common.Controls.iconButton;
import static forager.ui.common.Controls.label;
import static forager.ui.common.Controls.message;
import static forager.ui.common.Controls.muted;
import static forager.ui.common.Controls.named;
import static forager.ui.common.Controls.onDoubleClick;
import static forager.ui.common.Controls.onFilesDropped;
import static forager.ui.common.Controls.onKey;
import static forager.ui.common.Controls.row;
import static forager.ui.common.Controls.shownIf;
import static forager.ui.common.Controls.styled;
import static java.util.stream.Collectors.joining;

import atlantafx.base.theme.Styles;
import forager.core.job.Quantities;
import forager.store.Blob;
import forager.store.BlobPath;
import forager.store.BlobPreview;
import forager.ui.common.AsyncPane;
import forager.ui.common.ColumnPane;
import forager.ui.common.DialogService;
import forager.ui.common.Placeholders;
import forager.ui.common.ViewContext;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import javafx.beans.binding.Bindings;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.collections.ListChangeListener;
import javafx.collections.ObservableList;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.SelectionMode;
import javafx.scene.control.TableCell;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableRow;
import javafx.scene.control.TableView;
import javafx.scene.control.TextArea;
import javafx.scene.control.Tooltip;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

public final class BrowserView extends ColumnPane {
    private static final DateTimeFormatter MODIFIED =
            DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm").withZone(ZoneId.systemDefault());
    public final BrowserViewModel model;
    private final TableView<Blob> table;
    private final ObservableList<Blob> selected;
    private final HBox crumbs = styled(row(), "crumbs");

    public BrowserView(BrowserViewModel model, ViewContext context) {
        super("page", "browser");
        this.model = model;
        this.table = styled(dense("blobs", "Blobs", new TableView<>(model.entries)), "listing");
        this.selected = table.getSelectionModel().getSelectedItems();
        setUpTable();
        model.folder.subscribe(this::showCrumbs);
        Label count = label(
                Bindings.createStringBinding(this::count, model.entries, model.nextPage),
                Styles.TEXT_MUTED,
                Styles.TEXT_SMALL);
        Button more = disabledIf(model.listing.running(), button("more-blobs", "Show more", model::more, Styles.SMALL));
        // A failure of the first page is shown in the table's place.
        Label problem = message(model.listing.problem().map(why -> model.entries.isEmpty() ? "" : why), Styles.DANGER);
        Node preview = named("preview", new AsyncPane<>(model.preview, BrowserView::preview));
        add(
                row(growing(crumbs), iconButton(Feather.REFRESH_CW, "List the folder again", model::refresh)),
                actions(context.dialogs()),
                growing(table),
                row(count, shownIf(model.nextPage.map(Optional::isPresent), more), problem),
                shownIf(model.preview.state().map(state -> !model.preview.isIdle()), preview));
        onFilesDropped(this, model::upload);
    }

    private String count() {
        return Quantities.count(model.entries.size(), "item")
                + (model.nextPage.get().isPresent() ? " so far" : "");
    }

    private void setUpTable() {
        table.setPrefHeight(120);
        table.getSelectionModel().setSelectionMode(SelectionMode.MULTIPLE);
        table.setColumnResizePolicy(TableView.CONSTRAINED_RESIZE_POLICY_ALL_COLUMNS);
        addColumn("Name", 500, Comparator.comparing(blob -> blob.path().name()), (cell, blob) -> {
            cell.setText(blob.path().lastPart());
            cell.setGraphic(new FontIcon(blob.folder() ? Feather.FOLDER : Feather.FILE));
        });
        addColumn(
                "Size",
                110,
                Comparator.comparing(Blob::size),
                (cell, blob) -> cell.setText(blob.folder() ? "" : Quantities.bytes(blob.size())));
        addColumn(
                "Modified",
                160,
                Comparator.comparing(Blob::modified),
                (cell, blob) -> cell.setText(blob.folder() ? "" : MODIFIED.format(blob.modified())));
        table.getColumns().get(1).getStyleClass().add("number");
        Node empty = Placeholders.empty(Feather.INBOX, "This folder is empty", "Drop files here to upload them.");
        table.setPlaceholder(new AsyncPane<>(model.listing, page -> empty, model::refresh));
        table.setRowFactory(view -> {
            TableRow<Blob> row = new TableRow<>();
            onDoubleClick(row, () -> enter(row.getItem()));
            return row;
        });
        table.setOnKeyPressed(onKey(KeyCode.ENTER, () -> enter(selected.size() == 1 ? selected.get(0) : null)));
        selected.addListener((ListChangeListener<Blob>) change -> model.select(List.copyOf(selected)));
    }

    private void enter(@Nullable Blob blob) {
        if (blob != null && blob.folder()) {
            model.open(blob.path());
        }
    }

    private void addColumn(
            String title, int width, Comparator<Blob> order, BiConsumer<TableCell<Blob, Blob>, Blob> fill) {
        TableColumn<Blob, Blob> column = new TableColumn<>(title);
        column.setPrefWidth(width);
        column.setComparator(order);
        column.setCellValueFactory(cell -> new ReadOnlyObjectWrapper<>(cell.getValue()));
        column.setCellFactory(view -> new TableCell<>() {
            @Override
            protected void updateItem(@Nullable Blob blob, boolean empty) {
                super.updateItem(blob, empty);
                setText(null);
                setGraphic(null);
                if (blob != null) {
                    fill.accept(this, blob);
                }
            }
        });
        table.getColumns().add(column);
    }

    private void showCrumbs(BlobPath folder) {
        Deque<Node> parts = new ArrayDeque<>();
        for (BlobPath path = folder; ; path = path.parent()) {
            BlobPath target = path;
            Button crumb = button(path.lastPart(), () -> model.open(target), Styles.FLAT);
            crumb.setMinWidth(40);
            parts.push(crumb);
            parts.push(muted("/"));
            if (path.name().isEmpty()) {
                break;
            }
        }
        parts.push(label(model.entry.account().name(), Styles.TEXT_MUTED, "account"));
        crumbs.getChildren().setAll(parts);
    }

    /** The one selected item, or else the folder that is shown. */
    private BlobPath subject() {
        return selected.size() == 1 ? selected.get(0).path() : model.folder.get();
    }

    private Node actions(DialogService dialogs) {
        Button delete = button("delete-blobs", "Delete", Feather.TRASH_2, () -> model.delete(List.copyOf(selected)));
        delete.disableProperty().bind(Bindings.isEmpty(selected));
        Button csv = button("save-output", "Save as one CSV…", () -> model.saveHiveOutput(subject()));
        csv.setTooltip(new Tooltip("For a directory that Hive wrote as text: 000000_0, 000001_0, …"));
        Runnable download =
                () -> dialogs.folder("Download into").ifPresent(into -> model.download(List.copyOf(selected), into));
        Button dataLake = button("copy-abfss", "abfss://", Feather.COPY, () -> copy(model.dataLakeAddress(subject())));
        dataLake.setVisible(!model.entry.account().signIn().isS3());
        dataLake.setManaged(dataLake.isVisible());
        return new FlowPane(
                8,
                8,
                button("Upload…", Feather.UPLOAD_CLOUD, () -> model.upload(dialogs.files("Files to upload"))),
                button("download", "Download…", Feather.DOWNLOAD_CLOUD, download),
                csv,
                button("copy-wasbs", model.scheme(), Feather.COPY, () -> copy(model.blobAddress(subject()))),
                dataLake,
                delete);
    }

    private static Node preview(BlobPreview preview) {
        if (preview.binary()) {
            return muted("This blob is not text, so there are no lines to show.");
        }
        TextArea lines = code(preview.lines().stream()
                .map(line -> line.substring(0, Math.min(line.length(), 1000)).replace("\u0001", "^A"))
                .collect(joining("\n")));
        lines.setPrefRowCount(7);
        String count = Quantities.count(preview.lines().size(), "line");
        return new VBox(4, lines, caption(preview.cutOff() ? "Cut off: the first " + count : count));
    }
}
