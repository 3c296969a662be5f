package forager.cli;

import static java.util.stream.Collectors.joining;

import forager.core.data.Result;
import forager.core.data.Row;
import forager.core.job.BadRequest;
import forager.core.job.Failure;
import forager.core.job.Quantities;
import forager.core.sql.Script;
import forager.feature.pipeline.Backfill;
import forager.feature.pipeline.Pipeline;
import forager.feature.pipeline.PipelineExport;
import forager.feature.pipeline.PipelinePlan;
import forager.feature.pipeline.Schedule;
import forager.feature.pipeline.Slice;
import forager.feature.pipeline.SliceState;
import forager.feature.pipeline.TimeWindow;
import forager.feature.pipeline.UnconfirmedWrite;
import forager.present.export.FileKind;
import forager.present.export.OutputFile;
import forager.store.BlobPath;
import java.io.Console;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.CancellationException;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "pipeline",
        description = "Run Data Factory pipelines of Hive activities, and make one of a script.",
        footer = "%nExample: forager pipeline run pipeline.json --from 2024-05-04 --to 2024-05-07 --connection sandbox",
        subcommands = {
            PipelineCommand.RunSlices.class,
            PipelineCommand.Status.class,
            PipelineCommand.Preview.class,
            PipelineCommand.Export.class
        })
final class PipelineCommand {
    abstract static class OnSlices extends JobCommand {
        @Parameters(
                paramLabel = "FILE",
                description = "The pipeline's JSON. Its datasets and its trigger are looked for beside it.")
        private Path file = Path.of("");

        @Option(
                names = "--from",
                paramLabel = "TIME",
                description =
                        "The first slice starts at this ISO time in UTC, or after it. Default: the pipeline's start.")
        private Optional<String> from = Optional.empty();

        @Option(
                names = "--to",
                paramLabel = "TIME",
                description = "The last slice starts before this. Default: every slice that is due.")
        Optional<String> to = Optional.empty();

        @Option(names = "--last", paramLabel = "'7 days'", description = "In place of --from: this long before now.")
        private Optional<String> last = Optional.empty();

        @Option(
                names = "--every",
                paramLabel = "day|'6 hours'",
                description = "The length of a slice, for a pipeline with no schedule.")
        private Optional<String> every = Optional.empty();

        @Option(
                names = "--param",
                paramLabel = "k=v",
                description =
                        "A value for one of the pipeline's parameters. A secure one also comes from FORAGER_PARAM_NAME or a prompt.")
        private Map<String, String> parameters = new LinkedHashMap<>();

        abstract void run(CommandContext context, PipelinePlan plan, List<Slice> slices) throws IOException;

        @Override
        final void run(CommandContext context) throws IOException {
            if (from.isPresent() && last.isPresent()) {
                throw new BadRequest("Give either --from or --last.");
            }
            Pipeline pipeline = Pipeline.read(file);
            PipelinePlan plan = new PipelinePlan(
                    pipeline,
                    values(context, pipeline),
                    every.map(Schedule::parse),
                    context.workbench().services(service -> connection(context), service -> storage(context)));
            LocalDateTime start = from.map(TimeWindow::time)
                    .or(() -> last.map(length -> Schedule.parse(length).before(TimeWindow.now())))
                    .or(pipeline::start)
                    .orElseThrow(() -> new BadRequest("The pipeline has no start. Give --from and --to."));
            List<Slice> slices = to.map(end -> plan.requireSlices(new TimeWindow(start, TimeWindow.time(end))))
                    .orElseGet(() -> plan.due(start, TimeWindow.now()));
            run(context, plan, slices);
        }

        /** Whether the command cannot do without the secure values. */
        boolean needsSecureValues() {
            return true;
        }

        private Map<String, String> values(CommandContext context, Pipeline pipeline) {
            Map<String, String> values = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
            values.putAll(parameters);
            for (String name : pipeline.secureParameters()) {
                String fromEnvironment = context.terminal().environment().getOrDefault(Pipeline.variableFor(name), "");
                if (!fromEnvironment.isEmpty()) {
                    values.putIfAbsent(name, fromEnvironment);
                }
                Optional<Console> console = context.terminal().console();
                if (!values.containsKey(name)
                        && pipeline.needsValue(name)
                        && needsSecureValues()
                        && console.isPresent()) {
                    char[] typed = context.progressPrinter()
                            .ask(() -> console.get().readPassword("Enter the parameter %s: ", name));
                    if (typed == null) {
                        throw new CancellationException();
                    }
                    values.put(name, new String(typed));
                }
            }
            return values;
        }

        static String describe(List<UnconfirmedWrite> halts) {
            return halts.stream()
                    .map(halt -> halt.explanation()
                            + "\nCheck that it has ended, and what it has written. Then run with " + halt.options()
                            + ", and add --retry-unsure to run it again, or --accept-unsure to call it done.")
                    .collect(joining("\n"));
        }

        static void print(CommandContext context, List<Backfill.Entry> entries) throws IOException {
            String columns = "activity string, start string, end string, state string, attempts bigint, reason string";
            context.print(Result.of(
                    columns,
                    entries,
                    entry -> Row.of(
                            entry.slice().activity().name(),
                            TimeWindow.iso(entry.slice().window().start()),
                            TimeWindow.iso(entry.slice().window().end()),
                            entry.state().status().word(),
                            (long) entry.state().attempts(),
                            OptionHints.addTo(entry.state().reason()))));
        }
    }

    @Command(
            name = "run",
            description = "Run the slices that are not done yet, one at a time.",
            footer = "%nExample: forager pipeline run pipeline.json --last '7 days' --connection sandbox")
    static final class RunSlices extends OnSlices {
        @Option(names = "--retry-unsure", description = "Also run the slices that may have written some of their rows.")
        private boolean unsure;

        @Option(
                names = "--accept-unsure",
                description = "First mark those as done, for when you have found all their rows.")
        private boolean accept;

        @Option(names = "--again", description = "Run every slice, even one that is done.")
        private boolean again;

        @Override
        void run(CommandContext context, PipelinePlan plan, List<Slice> slices) throws IOException {
            Backfill backfill = new Backfill(context.workbench().home(), plan);
            if (accept) {
                backfill.accept(slices, context.progress());
            }
            List<Backfill.Entry> entries = backfill.run(
                    slices,
                    again ? Backfill.Redo.ALL : unsure ? Backfill.Redo.UNSURE : Backfill.Redo.FAILED,
                    context.progress());
            print(context, entries);
            String ran = Quantities.count(
                    entries.stream().filter(Backfill.Entry::ran).count(), "slice");
            String summary =
                    entries.isEmpty() ? "No slice is due." : "Ran " + ran + ". Now: " + Backfill.summary(entries) + ".";
            // A schedule comes back to what waits.
            List<Backfill.Entry> open = entries.stream()
                    .filter(entry -> entry.state().status() != SliceState.Status.DONE
                            && (to.isPresent() || entry.state().status() != SliceState.Status.WAITING))
                    .toList();
            List<UnconfirmedWrite> halts = backfill.halts();
            if (!halts.isEmpty()) {
                Stream<Backfill.Entry> halting =
                        entries.stream().filter(entry -> entry.state().halts());
                throw new Failure(summary + reasons(halting) + "\n" + describe(halts));
            }
            if (!open.isEmpty()) {
                String advice = open.stream().anyMatch(entry -> entry.state().status() == SliceState.Status.UNSURE)
                        ? "\nCheck what an unsure slice has written. Then add --retry-unsure to run it again, or --accept-unsure to call it done."
                        : "";
                throw new Failure(summary + reasons(open.stream().limit(5)) + advice);
            }
            context.say(summary);
        }

        private static String reasons(Stream<Backfill.Entry> entries) {
            return entries.map(entry -> "\n" + entry.slice() + ": "
                            + OptionHints.addTo(entry.state().reason()))
                    .collect(joining());
        }
    }

    @Command(
            name = "status",
            description = "Show the slices' states, and run nothing.",
            footer = "%nExample: forager pipeline status pipeline.json --connection sandbox --log")
    static final class Status extends OnSlices {
        @Option(names = "--log", description = "Show their logs too, on stderr.")
        private boolean log;

        @Override
        boolean needsSecureValues() {
            return false;
        }

        @Override
        void run(CommandContext context, PipelinePlan plan, List<Slice> slices) throws IOException {
            Backfill backfill = new Backfill(context.workbench().home(), plan);
            List<Backfill.Entry> entries = backfill.states(slices);
            if (log) {
                entries.forEach(entry -> context.say(
                        entry.slice() + "\n" + String.join("\n", entry.state().log())));
            }
            print(context, entries);
            List<UnconfirmedWrite> halts = backfill.halts();
            if (!halts.isEmpty()) {
                context.say(describe(halts));
            }
        }
    }

    @Command(
            name = "preview",
            description = "Print each slice's script as it would be sent, but for secrets, and run nothing.",
            footer =
                    "%nExample: forager pipeline preview pipeline.json --from 2024-05-04 --to 2024-05-05 --connection sandbox")
    static final class Preview extends OnSlices {
        @Override
        void run(CommandContext context, PipelinePlan plan, List<Slice> slices) throws IOException {
            plan.check(slices, context.progress());
            plan.pipeline().notes().forEach(context::say);
            context.progressPrinter().hideStatus();
            for (Slice slice : slices) {
                context.terminal()
                        .out()
                        .write("-- " + slice.toString().replaceAll("\\R", " ") + "\n"
                                + plan.preview(slice, context.progress()) + "\n");
            }
        }
    }

    @Command(
            name = "export",
            description = "Make a version 2 pipeline of a script. Its variables become parameters.",
            footer = "%nExample: forager pipeline export daily.hql --out daily.json --to scripts/hive")
    static final class Export extends JobCommand {
        @Parameters(paramLabel = "SCRIPT", description = "A HiveQL script.")
        private Path script = Path.of("");

        @Option(
                names = "--out",
                required = true,
                paramLabel = "FILE",
                description = "The pipeline's JSON. The script to upload is written beside it.")
        private Path out = Path.of("");

        @Option(
                names = "--to",
                paramLabel = "CONTAINER/PREFIX",
                description = "Where in Blob Storage you will put the script. Default: " + PipelineExport.DEFAULT_FOLDER
                        + ".")
        private String folder = PipelineExport.DEFAULT_FOLDER;

        @Mixin
        private VariableOptions defaults = new VariableOptions();

        @Option(names = "--replace", description = "Replace a file that is no pipeline.")
        private boolean replace;

        @Override
        void run(CommandContext context) throws IOException {
            if (Files.exists(out) && Files.isSameFile(out, script)) {
                throw new BadRequest("--out is the script itself. Give a .json file.");
            }
            OutputFile.check(out, FileKind.PIPELINE, List.of(), context.consent(replace));
            OutputFile.check(
                    PipelineExport.scriptBeside(out), FileKind.SCRIPT, List.of(script), context.consent(replace));
            context.say(PipelineExport.write(Script.read(script), defaults.values(), BlobPath.parse(folder), out));
        }
    }
}
