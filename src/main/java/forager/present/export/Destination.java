package forager.present.export;

import forager.core.job.Consent;
import forager.core.job.Progress;
import forager.engine.Capability;
import forager.engine.Session;
import forager.engine.Warehouse;
import forager.store.BlobPath;
import forager.store.ObjectStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Where an export goes: a file, or with {@code blobs}, a file of that name in a folder of Blob Storage. */
public record Destination(Path file, FileFormat format, Optional<Blobs> blobs) {
    /** @param consent to replace a blob that has other contents */
    public record Blobs(ObjectStore store, BlobPath folder, Consent consent) {}

    /** In the format that its extension names. */
    public static Destination file(Path file) {
        return new Destination(file, FileFormat.of(file), Optional.empty());
    }

    /** @param preferred settles it where several formats have the file's extension */
    public static Destination file(Path file, FileFormat preferred) {
        return new Destination(file, FileFormat.of(file, preferred), Optional.empty());
    }

    public Destination in(Blobs folder) {
        return new Destination(file, format, Optional.of(folder));
    }

    /**
     * For before any work is done: fails if nothing can be saved here, and asks before a file is lost. A blob is asked about when
     * it is known to differ.
     *
     * @param inputs as {@link OutputFile#check} takes them
     */
    public void check(List<Path> inputs, Consent consent, Progress progress) throws IOException {
        if (blobs.isPresent()) {
            blobs.get().store().createContainerIfMissing(blobs.get().folder().container(), progress);
        } else {
            OutputFile.check(rowsFile(), format.kind(), inputs, consent);
        }
    }

    /** The same for a job that runs SQL, whose files are inputs too. */
    public void check(
            List<Path> inputs, List<String> statements, Warehouse warehouse, Consent consent, Progress progress)
            throws IOException {
        check(isReadBy(statements, warehouse, progress) ? List.of(rowsFile()) : inputs, consent, progress);
    }

    /** A cluster reads none of this computer's files. */
    private boolean isReadBy(List<String> statements, Warehouse warehouse, Progress progress) {
        if (blobs.isPresent() || !warehouse.can(Capability.LOCAL_FILES) || !Files.exists(rowsFile())) {
            return false;
        }
        try (Session session = warehouse.open(progress)) {
            return FilesRead.includes(rowsFile(), statements, session.catalog());
        }
    }

    public Path rowsFile() {
        return format == FileFormat.MLTABLE ? file.resolve(Export.MLTABLE_DATA) : file;
    }

    /** Asks now about a blob that is there, for a job that changes things before its rows are known. */
    public Destination withBlobSettled(Progress progress) {
        if (blobs.isEmpty()) {
            return this;
        }
        Blobs remote = blobs.get();
        BlobPath path = remote.folder().resolve(name());
        List<BlobPath> written = format == FileFormat.MLTABLE
                ? List.of(path.resolve(Export.MLTABLE_DATA), path.resolve(Export.MLTABLE_DEFINITION))
                : List.of(path);
        if (written.stream()
                .allMatch(blob -> remote.store().find(blob, progress).isEmpty())) {
            return this;
        }
        remote.consent().require(this + " is there already.");
        return in(new Blobs(remote.store(), remote.folder(), Consent.GIVEN));
    }

    String name() {
        return String.valueOf(file.getFileName());
    }

    @Override
    public String toString() {
        return blobs.map(remote -> remote.folder().resolve(name()).toString()).orElse(file.toString());
    }
}
