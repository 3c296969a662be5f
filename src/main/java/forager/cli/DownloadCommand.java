package forager.cli;

import forager.app.Transfers;
import forager.core.job.BadRequest;
import forager.present.export.Destination;
import forager.present.export.FileFormat;
import forager.present.export.HiveOutput;
import forager.store.BlobPath;
import forager.store.Storage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "download",
        description = "Download a blob or a folder of blobs. Run it again to resume after an interruption.",
        footer = "%nExample: forager download results/queryoutputdir --out distances.csv")
final class DownloadCommand extends JobCommand {
    @Parameters(paramLabel = "CONTAINER/PREFIX", description = "A blob, or a folder.")
    private String source = "";

    @Option(names = "--to", paramLabel = "FOLDER", description = "Where the files go.")
    private Optional<Path> folder = Optional.empty();

    @Option(
            names = "--out",
            paramLabel = "FILE",
            description = "Instead, save a directory of Hive's text output as one file: " + FileFormat.EXTENSIONS + ".")
    private Optional<Path> out = Optional.empty();

    @Option(
            names = "--columns",
            split = ",",
            paramLabel = "NAME",
            description = "The header for --out. Default: c1,c2,…")
    private List<String> columns = new ArrayList<>();

    @Option(names = "--replace", description = "Replace files that have other contents.")
    private boolean replace;

    @Override
    void run(CommandContext context) throws IOException {
        if (folder.isPresent() == out.isPresent()) {
            throw new BadRequest("Give either --to FOLDER or --out FILE.");
        }
        BlobPath path = BlobPath.parse(source);
        Storage storage = storage(context);
        if (out.isPresent()) {
            Destination.file(out.get()).check(List.of(), context.consent(replace), context.progress());
            context.save(new HiveOutput(storage.store(), path, columns, context.progress()), out.get());
        } else {
            context.transfer(
                    Transfers.Transfer.download(storage.entry(), path, folder.orElseThrow()), storage, replace);
        }
    }
}
