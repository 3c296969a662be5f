package forager.cli;

import forager.core.data.RowSource;
import forager.core.job.BadRequest;
import forager.core.job.Consent;
import forager.core.sql.TableName;
import forager.engine.TableOwnership;
import forager.engine.Warehouse;
import forager.feature.sample.LocalCopy;
import forager.present.export.Destination;
import forager.present.export.FileFormat;
import forager.store.BlobPath;
import forager.store.Storage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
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
            description = "Put the --out file here in storage, and not on this computer.")
    private Optional<String> folder = Optional.empty();

    @Option(names = "--keep-locally", paramLabel = "DB.T", description = "Copy the rows to this table on Local.")
    private Optional<String> local = Optional.empty();

    @Option(
            names = "--replace",
            description = "Replace a blob, an earlier copy on Local, or a file that is no earlier output.")
    private boolean replace;

    /**
     * What a command reads and does before its rows are saved.
     *
     * @param statements SQL whose files are inputs too
     * @param writes whether it changes anything first, so that no question may be left until the rows are known
     */
    record Work(List<Path> inputs, Warehouse warehouse, List<String> statements, boolean writes) {
        static Work reading(List<Path> inputs, Warehouse warehouse, String statement) {
            return new Work(inputs, warehouse, List.of(statement), false);
        }
    }

    @FunctionalInterface
    interface Saver {
        void save(RowSource rows) throws IOException;
    }

    boolean isGiven() {
        return out.isPresent() || folder.isPresent() || local.isPresent();
    }

    /** Checked, so that a refusal comes before any work. */
    Optional<Destination> destination(CommandContext context, Supplier<Storage> storage, Work work) throws IOException {
        if (out.isPresent() ? local.isPresent() : folder.isPresent()) {
            throw new BadRequest("Give either --out FILE, with or without --to, or --keep-locally DB.T.");
        }
        if (out.isEmpty()) {
            return Optional.empty();
        }
        Destination destination = Destination.file(out.get());
        if (folder.isPresent()) {
            destination = destination.in(
                    new Destination.Blobs(storage.get().store(), BlobPath.parse(folder.get()), consent(context)));
        }
        destination.check(work.inputs(), work.statements(), work.warehouse(), consent(context), context.progress());
        return Optional.of(work.writes() ? destination.withBlobSettled(context.progress()) : destination);
    }

    Optional<TableName> localTable() {
        return local.map(TableName::parse);
    }

    /** Empty if the rows are for the screen. */
    Optional<Saver> saver(CommandContext context, Supplier<Storage> storage, Work work) throws IOException {
        Optional<Destination> destination = destination(context, storage, work);
        if (destination.isPresent()) {
            return Optional.of(rows -> context.saved(
                    context.workbench()
                            .export()
                            .save(rows, OptionalLong.empty(), destination.get(), context.progress()),
                    destination.get()));
        }
        LocalCopy copy = context.workbench().localCopy();
        return localTable()
                .map(table ->
                        copy.prepareForResult(table, TableOwnership.Data.REAL, consent(context), context.progress()))
                .map(target -> rows -> context.saved(
                        copy.result(rows, OptionalLong.empty(), target, context.progress()),
                        target.permit().name() + " on Local"));
    }

    /** The file on this computer that would be replaced although the user has not agreed to that. */
    Optional<Path> replacedFile() {
        return replace || folder.isPresent()
                ? Optional.empty()
                : out.map(file -> Destination.file(file).rowsFile()).filter(Files::exists);
    }

    /** Agreeing once is agreeing for the whole command. */
    Consent consent(CommandContext context) {
        Consent asking = context.consent(replace);
        return replace
                ? asking
                : question -> {
                    asking.require(question);
                    replace = true;
                };
    }
}
