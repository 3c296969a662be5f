package forager.bench;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The walkthrough's counts and its sample. Both sides run in this process, each time on a new connection. */
record QueryBenchmarks(BenchData data, Timings timings) {
    void overview() throws IOException {
        data.textTables();
        data.localTables();
        String columnar = data.database + "_orc";
        data.once(
                "the columnar copies",
                () -> Stream.of("trip", "fare")
                        .forEach(table ->
                                data.forager("optimize", data.database + "." + table, "--connection", BenchData.HIVE)));
        StringBuilder nine = new StringBuilder();
        double baseline = BenchData.seconds(() -> nine.append(data.script("nine.hql")));
        List<Map<String, Long>> expected = results(nine.toString()).stream()
                .map(rows -> sums(rows, row -> String.join(",", row.subList(0, row.size() - 1)), -1))
                .toList();
        for (List<String> place : List.of(
                List.of("text tables", "3", BenchData.HIVE, data.database),
                List.of("columnar tables", "10", BenchData.HIVE, columnar),
                List.of("Local", "200", "local", data.database))) {
            StringBuilder printed = new StringBuilder();
            double took = BenchData.seconds(() -> printed.append(data.forager(
                    "explore",
                    "taxi",
                    "--fresh",
                    "--connection",
                    place.get(2),
                    "--param",
                    "database=" + place.get(3))));
            BenchData.require(
                    asTheNine(results(printed.toString())).equals(expected),
                    "The overview on " + place.get(0) + " differs from the nine queries");
            timings.add("Overview, " + place.get(0), place.get(1), baseline, took);
        }
        timings.add(
                "Overview, Local, whole process",
                "",
                baseline,
                BenchData.seconds(
                        () -> data.launch("explore", "taxi", "--fresh", "--param", "database=" + data.database)));
    }

    private static List<List<List<String>>> results(String csv) {
        return Stream.of(csv.split("\n\n", -1))
                .map(result -> result.lines()
                        .skip(1)
                        .map(line -> List.of(line.split(",", -1)))
                        .toList())
                .toList();
    }

    /** The walkthrough counts an invalid tip as no tip, and also as the largest. */
    private static List<Map<String, Long>> asTheNine(List<List<List<String>>> overview) {
        List<List<String>> months = overview.get(0);
        return List.of(
                sums(months, row -> row.get(0), 1),
                sums(months, row -> "", 1),
                sums(months, row -> row.get(0), 2),
                sums(months, row -> "", 2),
                sums(overview.get(4), row -> row.get(0), -1),
                sums(overview.get(5), row -> row.get(0) + "," + row.get(1), -1),
                sums(overview.get(3).subList(0, 1), row -> "", 2),
                sums(overview.get(2), row -> row.get(0).isEmpty() ? "0" : row.get(0), -1),
                sums(overview.get(1), row -> row.get(0).isEmpty() ? "4" : row.get(0), -1));
    }

    /** @param column -1 for the last */
    private static Map<String, Long> sums(List<List<String>> rows, Function<List<String>, String> key, int column) {
        return rows.stream()
                .collect(Collectors.groupingBy(
                        key,
                        Collectors.summingLong(row -> Long.parseLong(row.get(Math.floorMod(column, row.size()))))));
    }

    /** Two random samples agree if their sizes do, within five standard deviations. Forager's must also be Local's. */
    void sample() throws IOException {
        data.textTables();
        data.localTables();
        String database = "database=" + data.database;
        double baseline = BenchData.seconds(() -> data.script("sample.hql"));
        double took = BenchData.seconds(
                () -> data.forager("downsample", "taxi", "--param", database, "--connection", BenchData.HIVE));
        data.forager("downsample", "taxi", "--param", database);
        String keys = "SELECT medallion, cast(pickup_datetime AS string) AS picked, total_amount FROM " + data.database
                + ".nyctaxi_downsampled_dataset";
        List<String> drawn = data.forager("sql", "-e", keys, "--connection", BenchData.HIVE)
                .lines()
                .sorted()
                .toList();
        long byRand = data.count(BenchData.HIVE, data.database + ".by_rand");
        BenchData.require(
                Math.abs(byRand - drawn.size()) < 5 * Math.sqrt(2.0 * byRand),
                "The samples have " + byRand + " and " + drawn.size() + " rows");
        BenchData.require(
                drawn.equals(data.forager("sql", "-e", keys).lines().sorted().toList()),
                "Hive and Local drew different rows");
        timings.add("1% sample, text tables", "2.5", baseline, took);
    }
}
