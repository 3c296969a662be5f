package forager.ui.storage;

import static forager.ui.common.Controls.button;
import static forager.ui.common.Controls.code;
import static forager.ui.common.Controls.copy;
import static forager.ui.common.Controls.growing;
import static forager.ui.common.Controls.iconButton;
import static forager.ui.common.Controls.label;
import static forager.ui.common.Controls.message;
import static forager.ui.common.Controls.named;
import static forager.ui.common.Controls.row;
import static forager.ui.common.Controls.shownIf;
import static forager.ui.common.Controls.spoken;
import static forager.ui.common.Controls.styled;
import static java.util.stream.Collectors.joining;

import atlantafx.base.theme.Styles;
import forager.core.job.Quantities;
import forager.store.Blob;
import forager.store.BlobPath;
import forager.store.BlobPreview;
import forager.store.ObjectStore;
import forager.ui.common.AsyncPane;
import forager.ui.common.AsyncState;
import forager.ui.common.DialogService;
import forager.ui.common.Placeholders;
import java.io.File;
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
import javafx.css.PseudoClass;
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
import javafx.scene.input.TransferMode;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

public final class BrowserView extends VBox {
    private static final DateTimeFormatter MODIFIED =
            DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm").withZone(ZoneId.systemDefault());
    private static final PseudoClass DROPPING = PseudoClass.getPseudoClass("dropping");

    private final BrowserViewModel model;
    private final TableView<Blob> table;
    private final ObservableList<Blob> selected;
    private final HBox crumbs = styled(row(), "crumbs");

    public BrowserView(BrowserViewModel model) {
        this.model = model;
        this.table = named("blobs", styled(spoken("Blobs", new TableView<>(model.entries)), Styles.DENSE, "grid"));
        this.selected = table.getSelectionModel().getSelectedItems();
        setUpTable();
        model.folder.addListener((observable, before, now) -> showCrumbs());
        showCrumbs();

        Label count = label("", Styles.TEXT_MUTED, Styles.TEXT_SMALL);
        count.textProperty()
                .bind(Bindings.createStringBinding(
                        () -> Quantities.count(model.entries.size(), "item")
                                + (model.nextPage.get().isPresent() ? " so far" : ""),
                        model.entries,
                        model.nextPage));
        Button more = named("more-blobs", button("Show more", model::more, Styles.SMALL));
        more.disableProperty().bind(model.listing.running());
        Node preview = named("preview", new AsyncPane<>(model.preview, Region::new, BrowserView::preview));
        getChildren()
                .addAll(
                        row(growing(crumbs), iconButton(Feather.REFRESH_CW, "List the folder again", model::refresh)),
                        actions(),
                        growing(table),
                        row(
                                count,
                                shownIf(model.nextPage.map(Optional::isPresent), more),
                                message(model.listing.state().map(this::laterPageProblem), Styles.DANGER)),
                        shownIf(model.preview.state().map(state -> !(state instanceof AsyncState.Idle)), preview));
        getStyleClass().addAll("page", "browser");
        acceptDroppedFiles();
    }

    public BrowserViewModel model() {
        return model;
    }

    private String laterPageProblem(AsyncState.State<ObjectStore.Page> state) {
        return state instanceof AsyncState.Failed<?> failed && !model.entries.isEmpty()
                ? failed.failure().getMessage()
                : "";
    }

    private void setUpTable() {
        table.setPrefHeight(120);
        table.getSelectionModel().setSelectionMode(SelectionMode.MULTIPLE);
        table.setColumnResizePolicy(TableView.CONSTRAINED_RESIZE_POLICY_ALL_COLUMNS);
        table.getColumns()
                .addAll(List.of(
                        column(
                                "Name",
                                500,
                                Comparator.comparing(blob -> blob.path().name()),
                                (cell, blob) -> {
                                    cell.setText(blob.path().lastPart());
                                    cell.setGraphic(new FontIcon(blob.folder() ? Feather.FOLDER : Feather.FILE));
                                }),
                        column(
                                "Size",
                                110,
                                Comparator.comparing(Blob::size),
                                (cell, blob) -> cell.setText(blob.folder() ? "" : Quantities.bytes(blob.size()))),
                        column(
                                "Modified",
                                160,
                                Comparator.comparing(Blob::modified),
                                (cell, blob) -> cell.setText(blob.folder() ? "" : MODIFIED.format(blob.modified())))));
        table.getColumns().get(1).getStyleClass().add("number");
        table.setPlaceholder(new AsyncPane<>(
                model.listing,
                Region::new,
                page -> Placeholders.empty(Feather.INBOX, "This folder is empty", "Drop files here to upload them."),
                model::refresh));
        table.setRowFactory(view -> {
            TableRow<Blob> row = new TableRow<>();
            row.setOnMouseClicked(event -> {
                if (event.getClickCount() == 2 && !row.isEmpty()) {
                    enter(row.getItem());
                }
            });
            return row;
        });
        table.setOnKeyPressed(event -> {
            if (event.getCode() == KeyCode.ENTER && selected.size() == 1) {
                enter(selected.get(0));
            }
        });
        selected.addListener((ListChangeListener<Blob>) change -> model.select(List.copyOf(selected)));
    }

    private void enter(Blob blob) {
        if (blob.folder()) {
            model.open(blob.path());
        }
    }

    private static TableColumn<Blob, Blob> column(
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
        return column;
    }

    private void showCrumbs() {
        Deque<Node> parts = new ArrayDeque<>();
        for (BlobPath path = model.folder.get(); ; path = path.parent()) {
            BlobPath target = path;
            Button crumb = button(path.lastPart(), () -> model.open(target), Styles.FLAT);
            crumb.setMinWidth(40);
            parts.push(crumb);
            parts.push(label("/", Styles.TEXT_MUTED));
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

    private Node actions() {
        DialogService dialogs = model.app.dialogs();
        Button delete =
                named("delete-blobs", button("Delete", Feather.TRASH_2, () -> model.delete(List.copyOf(selected))));
        delete.disableProperty().bind(Bindings.isEmpty(selected));
        Button csv = named("save-output", button("Save as one CSV…", () -> model.saveHiveOutput(subject())));
        csv.setTooltip(new Tooltip("For a directory that Hive wrote as text: 000000_0, 000001_0, …"));
        FlowPane bar = new FlowPane(
                button(
                        "Upload…",
                        Feather.UPLOAD_CLOUD,
                        () -> Optional.of(dialogs.files("Files to upload"))
                                .filter(files -> !files.isEmpty())
                                .ifPresent(model::upload)),
                named(
                        "download",
                        button(
                                "Download…",
                                Feather.DOWNLOAD_CLOUD,
                                () -> dialogs.folder("Download into")
                                        .ifPresent(into -> model.download(List.copyOf(selected), into)))),
                csv,
                named("copy-wasbs", button("wasbs://", Feather.COPY, () -> copy(model.address(subject(), false)))),
                named("copy-abfss", button("abfss://", Feather.COPY, () -> copy(model.address(subject(), true)))),
                delete);
        bar.setHgap(8);
        bar.setVgap(8);
        return bar;
    }

    private void acceptDroppedFiles() {
        setOnDragOver(event -> {
            if (event.getDragboard().hasFiles()) {
                event.acceptTransferModes(TransferMode.COPY);
                pseudoClassStateChanged(DROPPING, true);
            }
        });
        setOnDragExited(event -> pseudoClassStateChanged(DROPPING, false));
        setOnDragDropped(event -> {
            model.upload(
                    event.getDragboard().getFiles().stream().map(File::toPath).toList());
            event.setDropCompleted(true);
        });
    }

    private static Node preview(BlobPreview preview) {
        if (preview.binary()) {
            return label("This blob is not text, so there are no lines to show.", Styles.TEXT_MUTED);
        }
        TextArea lines = code(preview.lines().stream()
                .map(line -> line.substring(0, Math.min(line.length(), 1000)).replace("\u0001", "^A"))
                .collect(joining("\n")));
        lines.setPrefRowCount(7);
        String count = Quantities.count(preview.lines().size(), "line");
        return new VBox(
                4,
                lines,
                label(preview.cutOff() ? "Cut off: the first " + count : count, Styles.TEXT_MUTED, Styles.TEXT_SMALL));
    }
}
