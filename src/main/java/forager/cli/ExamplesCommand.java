package forager.cli;

import forager.core.home.Examples;
import java.io.IOException;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "examples",
        description = "Write the example scripts and the example pipeline into a folder.",
        footer = "%nExample: forager examples ./examples")
final class ExamplesCommand extends JobCommand {
    @Parameters(paramLabel = "FOLDER", description = "Files that are already there stay as they are.")
    private Path folder = Path.of("");

    @Override
    void run(CommandContext context) throws IOException {
        context.say("The examples are in " + Examples.copyTo(folder));
    }
}
