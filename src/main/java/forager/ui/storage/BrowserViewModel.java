package forager.ui.storage;

import forager.app.Transfers;
import forager.core.job.Progress;
import forager.core.job.Quantities;
import forager.present.export.HiveOutput;
import forager.store.Account;
import forager.store.Blob;
import forager.store.BlobPath;
import forager.store.BlobPreview;
import forager.store.Download;
import forager.store.ObjectStore;
import forager.store.StorageEntry;
import forager.ui.common.AppContext;
import forager.ui.common.AsyncState;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.property.SimpleObjectProperty;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;

/** One storage entry's tab: a folder, listed a page at a time. */
public final class BrowserViewModel {
    static final int PAGE_SIZE = 200;

    final AppContext app;
    final StorageEntry entry;
    final ReadOnlyObjectWrapper<BlobPath> folder;
    final ObservableList<Blob> entries = FXCollections.observableArrayList();
    final ObjectProperty<Optional<String>> nextPage = new SimpleObjectProperty<>(Optional.empty());
    final AsyncState<ObjectStore.Page> listing;
    final AsyncState<BlobPreview> preview;
    private final ObjectStore store;

    public BrowserViewModel(AppContext app, StorageEntry entry) {
        this.app = app;
        this.entry = entry;
        this.store = app.workbench().storage(entry, "").store();
        this.folder = new ReadOnlyObjectWrapper<>(new BlobPath(entry.container(), ""));
        this.listing = AsyncState.minor(app.jobs());
        this.preview = AsyncState.minor(app.jobs());
        listing.whenDone(this::add);
    }

    public void open(BlobPath path) {
        folder.set(new BlobPath(path.container(), path.name().replaceFirst("/$", "")));
        refresh();
    }

    void refresh() {
        entries.clear();
        nextPage.set(Optional.empty());
        preview.show(new AsyncState.Idle<>());
        more();
    }

    void more() {
        BlobPath path = folder.get();
        Optional<String> from = nextPage.get();
        listing.start("Listing " + path, progress -> store.list(path, from, PAGE_SIZE, progress));
    }

    /** A folder that Hadoop made is listed twice: as itself, and as the blob that marks it. */
    private void add(ObjectStore.Page page) {
        Set<String> folders = entries.stream()
                .filter(Blob::folder)
                .map(blob -> blob.path().asFolder())
                .collect(Collectors.toSet());
        List<Blob> all = new ArrayList<>(entries);
        page.entries().stream()
                .filter(blob -> !blob.folder() || folders.add(blob.path().asFolder()))
                .forEach(all::add);
        all.sort(Comparator.comparing(blob -> !blob.folder()));
        entries.setAll(all);
        nextPage.set(page.next());
    }

    void select(List<Blob> selected) {
        if (selected.size() == 1 && !selected.get(0).folder()) {
            Blob blob = selected.get(0);
            preview.start(
                    "Reading the start of " + blob.path().lastPart(),
                    progress -> BlobPreview.of(store, blob, progress));
        } else {
            preview.show(new AsyncState.Idle<>());
        }
    }

    String address(BlobPath path, boolean dataLake) {
        Account account = entry.account();
        return (dataLake ? account.dataLakeAddress(path.container()) : account.clusterAddress(path.container())) + "/"
                + path.name().replaceFirst("/$", "");
    }

    /** As in a file manager, a folder keeps its name. */
    void upload(List<Path> paths) {
        BlobPath here = folder.get();
        app.run(
                "Upload to " + here,
                progress -> {
                    List<Transfers.Transfer> transfers = new ArrayList<>();
                    for (Path path : paths.stream().filter(Files::isDirectory).toList()) {
                        transfers.add(Transfers.Transfer.upload(
                                entry, List.of(path), "", here.resolve(String.valueOf(path.getFileName()))));
                    }
                    List<Path> files = paths.stream()
                            .filter(path -> !Files.isDirectory(path))
                            .toList();
                    if (!files.isEmpty()) {
                        transfers.add(Transfers.Transfer.upload(entry, files, "", here));
                    }
                    transfer(transfers, progress);
                    return here;
                },
                this::refreshIfShown);
    }

    /** With nothing selected, the whole folder. */
    void download(List<Blob> selected, Path into) {
        List<BlobPath> sources = selected.isEmpty()
                ? List.of(asFolder(folder.get()))
                : selected.stream()
                        .map(blob -> blob.folder() ? asFolder(blob.path()) : blob.path())
                        .toList();
        app.run(
                "Download "
                        + Quantities.some(
                                sources.stream().map(BlobPath::lastPart).toList()),
                progress -> {
                    transfer(
                            sources.stream()
                                    .map(source -> Transfers.Transfer.download(
                                            entry,
                                            source,
                                            source.equals(asFolder(source)) ? Download.folderFor(source, into) : into))
                                    .toList(),
                            progress);
                    return into;
                },
                saved -> {});
    }

    private static BlobPath asFolder(BlobPath path) {
        return new BlobPath(path.container(), path.asFolder());
    }

    private void transfer(List<Transfers.Transfer> transfers, Progress progress) throws IOException {
        app.workbench().transfers().runAll(transfers, store, app.dialogs().consent(), progress);
    }

    void saveHiveOutput(BlobPath directory) {
        app.saveRows(
                directory.lastPart().replaceAll("\\W", "_"),
                progress -> new HiveOutput(store, directory, List.of(), progress));
    }

    void delete(List<Blob> selected) {
        BlobPath here = folder.get();
        String names = Quantities.some(selected.stream()
                .map(blob -> blob.path().lastPart() + (blob.folder() ? "/ and all in it" : ""))
                .toList());
        app.dialogs()
                .confirm(
                        "Delete from " + here + "?",
                        "This deletes " + names
                                + ". A table that keeps its files there loses its rows. Forager cannot undo it.",
                        "Delete",
                        () -> app.run(
                                "Delete from " + here,
                                progress -> {
                                    for (Blob blob : selected) {
                                        progress.step("Deleting " + blob.path().lastPart());
                                        if (blob.folder()) {
                                            store.deleteFolder(blob.path(), progress);
                                        } else {
                                            store.delete(blob.path(), progress);
                                        }
                                    }
                                    return here;
                                },
                                this::refreshIfShown));
    }

    private void refreshIfShown(BlobPath changed) {
        if (changed.equals(folder.get())) {
            refresh();
        }
    }
}
