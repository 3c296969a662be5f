package forager.bench;

import forager.app.Workbench;
import forager.core.data.Column;
import forager.core.filter.Field;
import forager.core.filter.Filter;
import forager.core.job.Progress;
import forager.core.job.Quantities;
import forager.core.sql.TableName;
import forager.engine.Session;
import forager.feature.cube.Cube;
import forager.feature.cube.Cubes;
import forager.feature.cube.SelectedRows;
import forager.feature.cube.Subject;
import forager.feature.cube.Survey;
import forager.feature.dashboard.Analysis;
import forager.feature.dashboard.Chip;
import forager.feature.dashboard.Dashboard;
import forager.feature.dashboard.DashboardFile;
import forager.feature.dashboard.DashboardTile;
import forager.feature.dashboard.TileAnswer;
import forager.feature.pack.Packs;
import forager.ui.tabs.TabLayout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** A dashboard of eight tiles on the fares: against a query for each tile on Hive, and clicked in the window on Local. */
record ExploreBenchmarks(BenchData data, Timings timings) {
    private static final int FILTER_CHANGES = 10;

    private static Dashboard eightTiles(Subject subject, List<Column> columns) {
        BiFunction<DashboardTile.Kind, String, DashboardTile> tile =
                (kind, name) -> DashboardTile.of(kind, Field.parse(name, columns));
        return Dashboard.empty(subject, columns)
                .withTiles(List.of(
                        tile.apply(DashboardTile.Kind.TIME, "pickup_datetime"),
                        tile.apply(DashboardTile.Kind.BARS, "payment_type"),
                        tile.apply(DashboardTile.Kind.WEEK, "pickup_datetime"),
                        tile.apply(DashboardTile.Kind.HISTOGRAM, "fare_amount"),
                        tile.apply(DashboardTile.Kind.HISTOGRAM, "tip_amount"),
                        tile.apply(DashboardTile.Kind.BARS, "vendor_id"),
                        tile.apply(DashboardTile.Kind.BARS, "surcharge"),
                        tile.apply(DashboardTile.Kind.BARS, "tolls_amount")));
    }

    /** The baseline's queries for one change of filter are run once, and counted ten times. */
    void onHive() throws IOException {
        data.textTables();
        Subject fares = Subject.of(new TableName(data.database, "fare"));
        try (Workbench workbench = data.workbench()) {
            Cubes cubes = workbench.cubes(workbench.connection(BenchData.HIVE));
            cubes.cache().clear();
            List<Double> arrivals = new ArrayList<>();
            long start = System.nanoTime();
            Survey survey = cubes.survey(fares, new Progress());
            Dashboard dashboard = eightTiles(fares, survey.columns());
            Consumer<Cube> arriving = soFar -> {
                try (soFar) {
                    answers(new Analysis(soFar), dashboard);
                    arrivals.add((System.nanoTime() - start) / 1e9);
                }
            };
            try (Cube cube = cubes.scan(
                    survey,
                    dashboard.demand(),
                    new Cubes.Manner(false, Optional.empty(), Optional.empty(), Optional.of(arriving)),
                    new Progress())) {
                Analysis analysis = new Analysis(cube);
                List<TileAnswer> first = answers(analysis, dashboard);
                double took = (System.nanoTime() - start) / 1e9;
                List<Dashboard> filtered = IntStream.range(0, FILTER_CHANGES)
                        .mapToObj(i -> {
                            TileAnswer clicked = first.get(i % first.size());
                            return dashboard.withChips(List.of(new Chip(
                                    clicked.picker().apply(i / first.size(), 1),
                                    false,
                                    clicked.tile().key(),
                                    Filter.all())));
                        })
                        .toList();
                double changes = BenchData.seconds(() -> filtered.forEach(each -> answers(analysis, each)));

                double baseline = BenchData.seconds(
                        () -> first.forEach(answer -> checkByQuery(cubes, survey, dashboard, answer)));
                Dashboard one = filtered.get(1);
                double oneChange = BenchData.seconds(() -> answers(analysis, one).stream()
                        .filter(answer -> one.chipOf(answer.tile()).isEmpty())
                        .forEach(answer -> checkByQuery(cubes, survey, one, answer)));
                timings.add("Explore: first dashboard, text table", "2.5", baseline, took);
                timings.add("Explore: its first partition drawn", "", baseline, arrivals.get(0));
                timings.add(
                        "Explore: that and ten filter changes",
                        "20",
                        baseline + FILTER_CHANGES * oneChange,
                        took + changes);
                timings.add("Explore: again, unchanged (kept)", "no scan", baseline, reopen(cubes, dashboard, 0));
                Path dropped = Files.createFile(data.scratch.file("text").resolve("fare/month=6/more.csv"));
                timings.add(
                        "Explore: again, one month changed (kept)", "one month", baseline, reopen(cubes, dashboard, 1));
                Files.delete(dropped);
            }
        }
    }

    private static List<TileAnswer> answers(Analysis analysis, Dashboard dashboard) {
        analysis.headlines(dashboard);
        return dashboard.tiles().stream()
                .map(tile -> analysis.tile(dashboard, tile, ""))
                .toList();
    }

    private static double reopen(Cubes cubes, Dashboard dashboard, int changed) throws IOException {
        return BenchData.seconds(() -> {
            Survey survey = cubes.survey(dashboard.subject(), new Progress());
            BenchData.require(
                    cubes.toRead(survey, dashboard.demand()).size() == changed,
                    "Explore reads other partitions than those that changed");
            try (Cube cube = cubes.scan(survey, dashboard.demand(), Cubes.Manner.plain(false), new Progress())) {
                answers(new Analysis(cube), dashboard);
            }
        });
    }

    /** Runs a tile's plain GROUP BY. An estimate is not held to it. */
    private static void checkByQuery(Cubes cubes, Survey survey, Dashboard dashboard, TileAnswer answer) {
        String sql = new SelectedRows(cubes, survey, dashboard.selectionFor(answer.tile()))
                .sql(answer.by(), answer.measures());
        try (Session session = cubes.warehouse().open(new Progress())) {
            List<Long> counted = session.query(sql.replaceFirst(";\\s*$", "")).rows().stream()
                    .map(row -> row.count(answer.by().size()))
                    .sorted()
                    .toList();
            List<Long> drawn = answer.picture().marks().stream()
                    .map(mark -> (long) mark.values().get(0).number())
                    .filter(count -> count > 0)
                    .sorted()
                    .toList();
            BenchData.require(
                    answer.estimated() || counted.equals(drawn),
                    "The tile " + answer.tile().key() + " differs from its query");
        }
    }

    /** Each copy of a fare is moved by some hours, so that the copies fall into other cells. */
    void clicks(List<Integer> copies) throws IOException {
        data.localTables();
        for (int times : copies) {
            TableName table = new TableName(data.database, "fares" + times);
            data.forager(
                    "sql",
                    "-e",
                    "SET preserve_insertion_order = false; CREATE TABLE %s AS SELECT pickup_datetime + to_seconds(c * 3701) AS pickup_datetime, payment_type, vendor_id, fare_amount, tip_amount, surcharge, tolls_amount FROM %s.fare, range(%s) copies(c)"
                            .formatted(table, data.database, times));
            try (Workbench workbench = data.workbench()) {
                Subject subject = Subject.of(table);
                Path file = data.scratch.file(table.table() + ".json");
                DashboardFile.of(eightTiles(
                                subject,
                                workbench
                                        .cubes(Optional.empty())
                                        .survey(subject, new Progress())
                                        .columns()))
                        .write(file);
                workbench
                        .settingsStore()
                        .prefer(TabLayout.PREFERENCE, () -> WindowProbe.onlyTab("dashboard", file.toString()));
                Path printed = data.scratch.file("printed");
                data.run(
                        BenchData.java(
                                System.getProperty("java.class.path"),
                                BenchData.JVM_OPTIONS,
                                WindowProbe.class.getName(),
                                "clicks"),
                        printed);
                Files.readAllLines(printed)
                        .forEach(line -> timings.add(
                                "Explore, " + Quantities.count(data.rows * times, "row") + " on Local: "
                                        + line.replaceFirst("=.*", ""),
                                "",
                                Double.NaN,
                                Double.parseDouble(line.replaceFirst(".*=", ""))));
                workbench
                        .settingsStore()
                        .prefer(TabLayout.PREFERENCE, () -> WindowProbe.onlyTab("overview", Packs.WALKTHROUGH));
            }
            data.forager("sql", "-e", "DROP TABLE " + table);
        }
    }
}
