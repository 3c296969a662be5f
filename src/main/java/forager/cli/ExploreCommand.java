package forager.cli;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.TextNode;
import forager.core.data.Result;
import forager.core.data.Row;
import forager.core.data.RowSource;
import forager.core.job.BadRequest;
import forager.core.job.Consent;
import forager.core.job.Quantities;
import forager.core.sql.TableName;
import forager.engine.Session;
import forager.engine.Warehouse;
import forager.feature.cube.CubeCache;
import forager.feature.dashboard.ExactExploration;
import forager.feature.explore.ExplorationRequest;
import forager.feature.explore.ExplorationResult;
import forager.feature.explore.Explorer;
import forager.feature.explore.HtmlReport;
import forager.feature.explore.SummaryScan;
import forager.feature.explore.SummaryStore;
import forager.feature.pack.Exploration;
import forager.feature.pack.Pack;
import forager.feature.pack.Packs;
import forager.present.export.Destination;
import forager.present.export.FileFormat;
import forager.present.export.FileKind;
import forager.present.export.OutputFile;
import forager.present.export.Printer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "explore",
        description = "Count a table by its columns in one scan, or run a pack's exploration or its whole overview.",
        footer =
                "%nExample: forager explore shop.sales --by region,sold:month --measure \"count,sum(price)\" --where \"price > 10\"")
final class ExploreCommand extends JobCommand {
    @Parameters(
            arity = "0..1",
            paramLabel = "DB.TABLE|PACK[/NAME]",
            description = "Leave it out to list the explorations.")
    private Optional<String> target = Optional.empty();

    @Mixin
    private TableExploration ofTable = new TableExploration();

    @Option(names = "--fresh", description = "Use no counts that were kept from earlier scans.")
    private boolean fresh;

    @Option(names = "--forget", description = "Instead, delete all the counts that are kept on this computer.")
    private boolean forget;

    @Option(names = "--param", paramLabel = "k=v", description = "A parameter's value.")
    private Map<String, String> parameters = new LinkedHashMap<>();

    @Option(
            names = "--chart",
            paramLabel = "FILE",
            description = "Also save the chart, or the overview's charts, as one PNG.")
    private Optional<Path> chart = Optional.empty();

    @Option(
            names = "--out",
            paramLabel = "FILE",
            description = "Save one exploration's rows as " + FileFormat.EXTENSIONS + ".")
    private Optional<Path> out = Optional.empty();

    @Option(
            names = "--report",
            paramLabel = "FILE",
            description = "Also save the charts, rows and SQL as one HTML page.")
    private Optional<Path> report = Optional.empty();

    @Option(names = "--replace", description = "Replace a file that is no earlier output.")
    private boolean replace;

    @Override
    void run(CommandContext context) throws IOException {
        Packs packs = context.workbench().packs();
        if (forget) {
            forget(context);
            return;
        }
        if (target.isEmpty()) {
            if (ofTable.isGiven()) {
                throw new BadRequest("Name the table to explore, as DATABASE.TABLE.");
            }
            list(context, packs);
            return;
        }
        if (chart.filter(file -> !file.toString().toLowerCase(Locale.ROOT).endsWith(".png"))
                .isPresent()) {
            throw new BadRequest("Charts are saved as PNG. End the file's name in .png.");
        }
        if (target.get().matches("[^/]*\\.[^/]*")
                && packs.all().stream().noneMatch(pack -> pack.name().equals(target.get()))) {
            exploreTable(context, TableName.parse(target.get()));
            return;
        }
        if (ofTable.isGiven()) {
            throw new BadRequest(
                    "--by, --measure, --where and --partition are for a table, written as DATABASE.TABLE.");
        }
        out.ifPresent(FileFormat::of);
        String[] names = target.get().split("/", 2);
        Pack pack = packs.get(names[0]);
        boolean whole = names.length == 1;
        if (whole && out.isPresent()) {
            throw new BadRequest("--out takes one exploration, such as " + pack.name() + "/NAME.");
        }
        Warehouse warehouse = warehouse(context);
        (whole ? pack.overviewSignature() : pack.exploration(names[1]).signature()).bind(parameters);
        warehouse.identify(context.progress());
        warehouse.dialect().requireKnown();
        List<Exploration> explorations =
                whole ? pack.overviewFor(warehouse.dialect()) : List.of(pack.exploration(names[1]));
        if (chart.isPresent()
                && explorations.stream().allMatch(each -> each.chart().isEmpty())) {
            throw new BadRequest(target.get() + " has no chart.");
        }

        List<ExplorationResult> charted = new ArrayList<>();
        List<ExplorationRequest> questions = ExplorationRequest.of(explorations, parameters);
        checkFiles(context, questions, warehouse);
        try (SummaryStore summaries = new SummaryStore(
                        context.workbench().home(), Optional.empty(), warehouse.dialect(), /* wide= */ false);
                Session session = warehouse.open(context.progress())) {
            Explorer explorer = new Explorer(session);
            SummaryScan reading = new SummaryScan(
                    questions, context.workbench().cubes(connection(context)), fresh, session, context.progress());
            for (ExplorationRequest request : questions) {
                Exploration exploration = request.exploration();
                RowSource rows = sink -> explorer.stream(exploration, request.arguments(), sink);
                if (whole && exploration.isSummarised()) {
                    reading.gather(request, summaries);
                    rows = sink -> summaries.answer(request, questions, "", sink);
                }
                context.progress().step(exploration.title(), 1.0 / (questions.size() - questions.indexOf(request)));
                if (report.isPresent()
                        || (chart.isPresent() && exploration.chart().isPresent())) {
                    ExplorationResult answer = explorer.collect(request, rows);
                    charted.add(answer);
                    rows = answer.result().cutOff() ? rows : answer.result()::sendTo;
                }
                if (out.isPresent()) {
                    context.save(rows, out.get());
                } else {
                    context.print(
                            whole
                                    ? lead(
                                            context.format(),
                                            exploration.name(),
                                            exploration.id(),
                                            exploration.equals(explorations.get(0)))
                                    : "",
                            rows);
                }
            }
        }
        if (whole && context.format() == Printer.Format.JSON) {
            context.terminal().out().write(explorations.isEmpty() ? "{}\n" : "}\n");
        }
        if (chart.isPresent()) {
            ExplorationResult.saveCharts(charted, chart.get());
            context.say("Saved " + chart.get());
        }
        if (report.isPresent()) {
            HtmlReport.save(pack, warehouse.name(), charted, report.get());
            context.say("Saved " + report.get());
        }
    }

    private void forget(CommandContext context) throws IOException {
        if (target.isPresent()) {
            throw new BadRequest("--forget takes no table or pack. To read one again, use --fresh.");
        }
        CubeCache cache = context.workbench().cubeCache();
        long bytes = cache.bytes();
        cache.clear();
        context.say("Deleted " + Quantities.bytes(bytes - cache.bytes()) + " of kept counts.");
    }

    private void exploreTable(CommandContext context, TableName table) throws IOException {
        if (out.isPresent() || !parameters.isEmpty()) {
            throw new BadRequest(
                    "--out and --param are for a pack. For a table's figures in a file, redirect the output of --format csv or json.");
        }
        checkFiles(context, List.of(), warehouse(context));
        ExactExploration exploration = ofTable.of(context.workbench().cubes(connection(context)), table, fresh);
        try (ExactExploration.Outcome outcome = exploration.run(context::say, context.progress())) {
            boolean first = true;
            for (Map.Entry<String, Result> listing : outcome.listings().entrySet()) {
                context.print(
                        lead(context.format(), listing.getKey(), listing.getKey(), first), listing.getValue()::sendTo);
                first = false;
            }
            if (context.format() == Printer.Format.JSON) {
                context.terminal().out().append(first ? "{}\n" : "}\n").flush();
            }
            if (first) {
                context.say("No column of " + table
                        + " is worth a chart: they are ids or free text, or have one value. Name some with --by.");
            }
            if (chart.isPresent()) {
                outcome.report().savePicture(chart.get());
                context.say("Saved " + chart.get());
            }
            if (report.isPresent()) {
                outcome.report().savePage(report.get());
                context.say("Saved " + report.get());
            }
        }
    }

    private void checkFiles(CommandContext context, List<ExplorationRequest> questions, Warehouse warehouse)
            throws IOException {
        Consent consent = context.consent(replace);
        if (out.isPresent()) {
            List<String> statements = List.of(questions.get(0).sql(warehouse.dialect()));
            Destination.file(out.get()).check(List.of(), statements, warehouse, consent, context.progress());
        }
        if (chart.isPresent()) {
            OutputFile.check(chart.get(), FileKind.PNG, List.of(), consent);
        }
        if (report.isPresent()) {
            OutputFile.check(report.get(), FileKind.REPORT, List.of(), consent);
        }
    }

    private static String lead(Printer.Format format, String key, String heading, boolean first) {
        return switch (format) {
            case JSON -> (first ? "{" : ",") + new TextNode(key) + ": ";
            case CSV -> first ? "" : "\n";
            case TABLE -> (first ? "" : "\n") + heading + "\n";
        };
    }

    private static void list(CommandContext context, Packs packs) throws IOException {
        List<Row> rows = new ArrayList<>();
        for (Pack pack : packs.all()) {
            for (Exploration each : pack.explorations()) {
                Stream<String> defaults =
                        each.signature().parameters().stream().map(own -> own.name() + "=" + own.defaultValue());
                rows.add(Row.of(each.id(), each.title(), defaults.collect(joining(" "))));
            }
        }
        context.print(Result.of("exploration string, title string, parameters string", rows));
        packs.problems().values().forEach(problem -> context.say(problem.getMessage()));
    }
}
