package forager.feature.load;

import static forager.engine.Dialects.DUCKDB;
import static java.util.stream.Collectors.joining;

import forager.core.data.Column;
import forager.core.home.Home;
import forager.core.job.BadRequest;
import forager.core.job.Consent;
import forager.core.job.Progress;
import forager.core.job.Quantities;
import forager.core.sql.Script;
import forager.engine.duckdb.ScratchDb;
import forager.feature.pack.Fragments;
import forager.feature.pack.Pack;
import forager.feature.pack.RawTable;
import forager.feature.pack.Template;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Made-up taxi trips in the layout of the real files. The same number of rows always gives the same bytes. */
public record DemoData(Home home, Pack taxi) {

    public static final long DEFAULT_ROWS = 200_000;

    private static final long MAX_ROWS = 1_000_000_000;
    /** The real year's trips, by month. */
    private static final long[] TRIPS = {
        14_776_615,
        13_990_176,
        15_749_228,
        15_100_468,
        15_285_049,
        14_385_456,
        13_823_840,
        12_597_109,
        14_107_693,
        15_004_556,
        14_388_451,
        13_971_118
    };

    /** Returns the files, which hold this many trips and as many fares. */
    public List<Path> write(Path folder, long rows, Consent consent, Progress progress) throws IOException {
        if (rows < 1 || rows > MAX_ROWS) {
            throw new BadRequest("The number of rows must be from 1 to " + Quantities.exact(MAX_ROWS) + ".");
        }
        List<Path> files = IntStream.rangeClosed(1, TRIPS.length)
                .boxed()
                .flatMap(month -> taxi.tables().stream().map(table -> file(folder, table, month)))
                .toList();
        List<String> existing = files.stream()
                .filter(Files::exists)
                .map(file -> String.valueOf(file.getFileName()))
                .toList();
        if (!existing.isEmpty()) {
            consent.require(folder + " already holds " + Quantities.some(existing) + ".");
        }

        progress.step("Generating " + Quantities.count(rows, "trip"), 1);
        Template generator = new Template(Script.read(taxi.folder().resolve("demo.hql")), Fragments.NONE);
        try (ScratchDb db = ScratchDb.open(home, progress)) {
            for (int month = 1; month <= TRIPS.length; month++) {
                long first = rowsBefore(month, rows);
                long count = rowsBefore(month + 1, rows) - first;
                progress.part("Month " + month, first, count, rows);
                Map<String, String> values =
                        Map.of("month", "" + month, "first", "" + first, "count", "" + count, "rows", "" + rows);
                db.execute("CREATE OR REPLACE TEMPORARY TABLE generated AS " + generator.render(DUCKDB, values));
                for (RawTable table : taxi.tables()) {
                    progress.part("Month " + month, first + count, 0, rows);
                    String columns = table.columns().stream().map(Column::name).collect(joining(", "));
                    db.writeCsv("SELECT " + columns + " FROM generated", file(folder, table, month));
                }
            }
        }
        return files;
    }

    private static Path file(Path folder, RawTable table, int month) {
        return folder.resolve(table.files().patterns().get(0).replace("{month}", String.valueOf(month)));
    }

    private static long rowsBefore(int month, long rows) {
        return rows
                * Arrays.stream(TRIPS, 0, month - 1).sum()
                / Arrays.stream(TRIPS).sum();
    }
}
