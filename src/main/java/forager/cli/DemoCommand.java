package forager.cli;

import forager.core.job.Quantities;
import forager.feature.load.DemoData;
import forager.feature.pack.Pack;
import forager.feature.pack.Packs;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "demo",
        description = "Generate taxi data: into the database demo, or as the 24 raw files.",
        footer = "%nExample: forager demo --rows 1000000 --out raw")
final class DemoCommand extends JobCommand {
    @Option(names = "--rows", paramLabel = "N", description = "How many trips. Default: 200000.")
    private long rows = DemoData.DEFAULT_ROWS;

    @Option(names = "--out", paramLabel = "FOLDER", description = "Write files here, and load nothing.")
    private Optional<Path> out = Optional.empty();

    @Option(
            names = "--replace",
            description = "Overwrite files of the same names, or generated tables that you have changed.")
    private boolean replace;

    @Override
    void run(CommandContext context) throws IOException {
        Pack taxi = context.workbench().packs().get(Packs.WALKTHROUGH);
        if (out.isPresent()) {
            List<Path> files = new DemoData(context.workbench().home(), taxi)
                    .write(out.get(), rows, context.consent(replace), context.progress());
            context.say("Wrote " + Quantities.count(files.size(), "file") + " of generated data to " + out.get());
        } else {
            context.say(context.workbench()
                    .loader(connection(context), () -> storage(context))
                    .loadDemo(taxi, rows, context.consent(replace), context.progress())
                    .summary());
        }
    }
}
