package forager.cli;

import forager.export.Destination;
import forager.export.FileFormat;
import forager.job.BadRequest;
import forager.job.Consent;
import forager.sample.LocalCopy;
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

    @FunctionalInterface
    interface Saver {
        void save(RowSource rows) throws IOException;
    }

    /** Empty if the rows are for the screen. It asks at once before replacing a table, so that a refusal comes before any work. */
    Optional<Saver> saver(Run run, Supplier<Storage> storage) {
        Optional<Destination> destination = destination(run, storage);
        if (destination.isPresent()) {
            return Optional.of(rows -> run.saved(
                    run.workbench().export().save(rows, OptionalLong.empty(), destination.get(), run.progress()),
                    destination.get()));
        }
        LocalCopy copy = run.workbench().localCopy();
        return localTable()
                .map(table -> copy.claimForResult("", table, consent(run), run.progress()))
                .map(claim -> rows -> run.saved(
                        copy.result(rows, OptionalLong.empty(), claim, run.progress()), claim.name() + " on Local"));
    }

    Consent consent(Run run) {
        return run.consent(replace);
    }
}
