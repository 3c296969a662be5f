package forager.ui.storage;

import forager.app.Transfers;
import forager.core.job.Quantities;
import forager.core.job.Work;
import forager.present.export.HiveOutput;
import forager.store.Blob;
import forager.store.BlobPath;
import forager.store.BlobPreview;
import forager.store.Download;
import forager.store.ObjectStore;
import forager.store.StorageEntry;
import forager.ui.common.AsyncState;
import forager.ui.common.DialogService;
import forager.ui.common.JobKind;
import forager.ui.common.RowSaver;
import forager.ui.common.Scope;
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

    final StorageEntry entry;
    final ReadOnlyObjectWrapper<BlobPath> folder;
    final ObservableList<Blob> entries = FXCollections.observableArrayList();
    final ObjectProperty<Optional<String>> nextPage = new SimpleObjectProperty<>(Optional.empty());
    final AsyncState<ObjectStore.Page> listing;
    final AsyncState<BlobPreview> preview;
    private final ObjectStore store;
    private final Scope scope;
    private final DialogService dialogs;
    private final RowSaver rowSaver;
    private final Transfers transfers;

    public BrowserViewModel(
            Scope scope,
            DialogService dialogs,
            RowSaver rowSaver,
            Transfers transfers,
            ObjectStore store,
            StorageEntry entry) {
        this.scope = scope;
        this.dialogs = dialogs;
        this.rowSaver = rowSaver;
        this.transfers = transfers;

        this.entry = entry;
        this.store = store;
        this.folder = new ReadOnlyObjectWrapper<>(new BlobPath(entry.container(), ""));
        this.listing = scope.state(JobKind.MINOR);
        this.preview = scope.state(JobKind.MINOR);
        listing.whenDone(this::add);
    }

    public void open(BlobPath path) {
        folder.set(new BlobPath(path.container(), path.name().replaceFirst("/$", "")));
        refresh();
    }

    public void openRootUnlessOpen() {
        if (listing.isIdle()) {
            open(entry.root());
        }
    }

    void refresh() {
        entries.clear();
        nextPage.set(Optional.empty());
        preview.reset();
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
            preview.reset();
        }
    }

    /** How the addresses from {@link #blobAddress} start. */
    String scheme() {
        return entry.account().signIn().isS3() ? entry.clusterAddress().replaceFirst("//.*", "//") : "wasbs://";
    }

    String blobAddress(BlobPath path) {
        return (entry.account().signIn().isS3()
                        ? scheme() + path.container()
                        : entry.account().clusterAddress(path.container()))
                + "/" + path.name().replaceFirst("/$", "");
    }

    String dataLakeAddress(BlobPath path) {
        return entry.account().dataLakeAddress(path.container()) + "/"
                + path.name().replaceFirst("/$", "");
    }

    /** As in a file manager, a folder keeps its name. */
    void upload(List<Path> paths) {
        if (paths.isEmpty()) {
            return;
        }
        BlobPath here = folder.get();
        Work<BlobPath> uploading = progress -> {
            List<Transfers.Transfer> all = new ArrayList<>();
            List<Path> files = new ArrayList<>();
            for (Path path : paths) {
                if (Files.isDirectory(path)) {
                    BlobPath target = here.resolve(String.valueOf(path.getFileName()));
                    all.add(Transfers.Transfer.upload(entry, List.of(path), "", target));
                } else {
                    files.add(path);
                }
            }
            if (!files.isEmpty()) {
                all.add(Transfers.Transfer.upload(entry, files, "", here));
            }
            transfers.runAll(all, store, dialogs.consent(), progress);
            return here;
        };
        scope.run("Upload to " + here, uploading, this::refreshIfShown);
    }

    /** With nothing selected, the whole folder. */
    void download(List<Blob> selected, Path into) {
        List<BlobPath> sources = selected.isEmpty()
                ? List.of(asFolder(folder.get()))
                : selected.stream()
                        .map(blob -> blob.folder() ? asFolder(blob.path()) : blob.path())
                        .toList();
        Work<Path> downloading = progress -> {
            List<Transfers.Transfer> all = new ArrayList<>();
            for (BlobPath source : sources) {
                Path target = source.equals(asFolder(source)) ? Download.folderFor(source, into) : into;
                all.add(Transfers.Transfer.download(entry, source, target));
            }
            transfers.runAll(all, store, dialogs.consent(), progress);
            return into;
        };
        List<String> names = sources.stream().map(BlobPath::lastPart).toList();
        scope.run("Download " + Quantities.some(names), downloading, saved -> {});
    }

    private static BlobPath asFolder(BlobPath path) {
        return new BlobPath(path.container(), path.asFolder());
    }

    void saveHiveOutput(BlobPath directory) {
        rowSaver.save(
                directory.lastPart().replaceAll("\\W", "_"),
                progress -> new HiveOutput(store, directory, List.of(), progress));
    }

    void delete(List<Blob> selected) {
        BlobPath here = folder.get();
        String names = Quantities.some(selected.stream()
                .map(blob -> blob.path().lastPart() + (blob.folder() ? "/ and all in it" : ""))
                .toList());
        Work<BlobPath> deleting = progress -> {
            for (Blob blob : selected) {
                progress.step("Deleting " + blob.path().lastPart(), 1.0 / (selected.size() - selected.indexOf(blob)));
                if (blob.folder()) {
                    store.deleteFolder(blob.path(), progress);
                } else {
                    store.delete(blob.path(), progress);
                }
            }
            return here;
        };
        String title = "Delete from " + here;
        String loss = "This deletes " + names
                + ". A table that keeps its files there loses its rows. Forager cannot undo it.";
        dialogs.confirm(title + "?", loss, "Delete", () -> scope.run(title, deleting, this::refreshIfShown));
    }

    private void refreshIfShown(BlobPath changed) {
        if (changed.equals(folder.get())) {
            refresh();
        }
    }
}
