package forager.cli;

import forager.export.Destination;
import forager.export.FileFormat;
import forager.job.BadRequest;
import forager.job.Consent;
import forager.script.TableName;
import forager.storage.BlobPath;
import forager.storage.Storage;
import forager.warehouse.RowSource;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Supplier;
import picocli.CommandLine.Option;

/** Where rows go in place of the screen. */
final class OutputOptions {
    @Option(names = "--out", paramLabel = "FILE", description = "Save the rows as " + FileFormat.EXTENSIONS + ".")
    private Optional<Path> out = Optional.empty();

    @Option(
            names = "--to",
            paramLabel = "CONTAINER/PREFIX",
            description = "Put the --out file here in Blob Storage, and not on this computer.")
    private Optional<String> folder = Optional.empty();

    @Option(names = "--keep-locally", paramLabel = "DB.T", description = "Copy the rows to this table on Local.")
    private Optional<String> local = Optional.empty();

    @Option(names = "--replace", description = "Replace a blob, or an earlier copy on Local.")
    private boolean replace;

    Optional<Destination> destination(Run run, Supplier<Storage> storage) {
        if (out.isPresent() ? local.isPresent() : folder.isPresent()) {
            throw new BadRequest("Give either --out FILE, with or without --to, or --keep-locally DB.T.");
        }
        return out.map(file -> new Destination(
                file,
                folder.map(BlobPath::parse)
                        .map(path -> new Destination.Blobs(storage.get().store(), path, consent(run)))));
    }

    Optional<TableName> localTable() {
        return local.map(TableName::parse);
    }

    /** To the destination, or with none, to the table on Local. */
    void save(Run run, RowSource rows, Optional<Destination> destination) throws IOException {
        if (destination.isPresent()) {
            run.saved(
                    run.workbench().export().save(rows, OptionalLong.empty(), destination.get(), run.progress()),
                    destination.get());
        } else {
            TableName copy = localTable().orElseThrow();
            run.saved(
                    run.workbench()
                            .localCopy()
                            .result(rows, OptionalLong.empty(), "", copy, consent(run), run.progress()),
                    copy + " on Local");
        }
    }

    Consent consent(Run run) {
        return run.consent(replace);
    }
}
