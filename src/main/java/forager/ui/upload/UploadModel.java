package forager.ui.upload;

import static java.util.stream.Collectors.joining;

import forager.job.BadRequest;
import forager.storage.BlobPath;
import forager.storage.StorageEntry;
import forager.storage.TransferReport;
import forager.ui.common.Desk;
import forager.ui.common.Request;
import forager.ui.common.Site;
import forager.ui.connections.StorageChoice;
import forager.workbench.Transfers;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;

public final class UploadModel {
    final Desk desk;
    final StorageChoice storage;
    /** One on each line. */
    final StringProperty paths = new SimpleStringProperty("");

    final StringProperty pattern = new SimpleStringProperty("");
    final StringProperty container = new SimpleStringProperty("");
    final StringProperty prefix = new SimpleStringProperty("");
    final StringProperty problem = new SimpleStringProperty("");
    final Request<TransferReport> upload;

    public UploadModel(Site site) {
        this.desk = site.desk();
        this.upload = Request.major(desk.jobs());
        this.storage = new StorageChoice(desk);
        storage.name()
                .addListener((observable, before, now) ->
                        storage.entry().ifPresent(entry -> container.set(entry.container())));
        storage.preferring(site.connection());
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
            upload.start(
                    transfer.title(),
                    progress -> desk.workbench()
                            .transfers()
                            .run(
                                    transfer,
                                    desk.workbench().storage(entry, "").store(),
                                    desk.questions().consent(),
                                    progress));
        } catch (BadRequest | InvalidPathException e) {
            problem.set(e.getMessage());
        }
    }
}
