package forager.ui.upload;

import static java.util.stream.Collectors.joining;

import forager.app.Transfers;
import forager.core.job.BadRequest;
import forager.core.job.Consent;
import forager.store.BlobPath;
import forager.store.ObjectStore;
import forager.store.StorageEntry;
import forager.store.TransferReport;
import forager.ui.common.AsyncState;
import forager.ui.common.JobKind;
import forager.ui.common.Scope;
import forager.ui.connections.StorageChoice;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;

public final class UploadViewModel {
    final StorageChoice storage;
    /** One on each line. */
    final StringProperty paths = new SimpleStringProperty("");

    final StringProperty pattern = new SimpleStringProperty("");
    final StringProperty container = new SimpleStringProperty("");
    final StringProperty prefix = new SimpleStringProperty("");
    final StringProperty problem = new SimpleStringProperty("");
    final AsyncState<TransferReport> upload;
    private final Consent consent;
    private final Transfers transfers;
    private final Function<StorageEntry, ObjectStore> stores;

    public UploadViewModel(
            Scope scope,
            Consent consent,
            StorageChoice storage,
            Transfers transfers,
            Function<StorageEntry, ObjectStore> stores) {
        this.consent = consent;
        this.transfers = transfers;
        this.stores = stores;

        this.upload = scope.state(JobKind.LASTING);
        this.storage = storage;
        storage.name.subscribe(name -> storage.entry().ifPresent(entry -> container.set(entry.container())));
    }

    void fillFrom(UploadViewModel other) {
        Stream.<Function<UploadViewModel, StringProperty>>of(
                        form -> form.storage.name,
                        form -> form.paths,
                        form -> form.pattern,
                        form -> form.container,
                        form -> form.prefix)
                .forEach(field -> field.apply(this).set(field.apply(other).get()));
    }

    void add(List<Path> added) {
        paths.set(Stream.concat(paths.get().lines(), added.stream().map(Path::toString))
                .filter(line -> !line.isBlank())
                .distinct()
                .collect(joining("\n")));
    }

    void start() {
        try {
            StorageEntry entry =
                    storage.entry().orElseThrow(() -> new BadRequest("Choose a storage entry, or add one."));
            List<Path> sources = paths.get()
                    .lines()
                    .filter(line -> !line.isBlank())
                    .map(line -> Path.of(line.strip()))
                    .toList();
            if (sources.isEmpty()) {
                throw new BadRequest("Add the files or folders to upload.");
            }
            BlobPath destination =
                    BlobPath.parse(container.get().strip() + "/" + prefix.get().strip());
            Transfers.Transfer transfer = Transfers.Transfer.upload(entry, sources, pattern.get(), destination);
            problem.set("");
            upload.start(transfer.title(), progress -> transfers.run(transfer, stores.apply(entry), consent, progress));
        } catch (BadRequest | InvalidPathException e) {
            problem.set(e.getMessage());
        }
    }
}
