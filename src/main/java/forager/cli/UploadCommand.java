package forager.cli;

import forager.app.Transfers;
import forager.store.BlobPath;
import forager.store.Storage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "upload",
        description = "Upload files to Blob Storage or S3. Run it again to resume after an interruption.",
        footer = "%nExample: forager upload ~/taxi --to raw/trips --pattern 'trip_data_*.csv'")
final class UploadCommand extends JobCommand {
    @Parameters(arity = "1..*", paramLabel = "PATH", description = "Files, or folders whose contents go up.")
    private List<Path> paths = new ArrayList<>();

    @Option(
            names = "--to",
            required = true,
            paramLabel = "CONTAINER/PREFIX",
            description = "A missing container is created.")
    private String destination = "";

    @Option(names = "--pattern", paramLabel = "GLOB", description = "Only the files whose names match.")
    private String pattern = "";

    @Option(names = "--replace", description = "Replace blobs that have other contents.")
    private boolean replace;

    @Override
    void run(CommandContext context) throws IOException {
        BlobPath target = BlobPath.parse(destination);
        Storage storage = storage(context);
        context.transfer(Transfers.Transfer.upload(storage.entry(), paths, pattern, target), storage, replace);
    }
}
