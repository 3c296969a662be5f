package forager.bench;

import forager.job.Progress;
import forager.script.Dialect;
import forager.storage.Account;
import forager.storage.BlobPath;
import forager.storage.BlobStore;
import forager.workspace.Scratch;
import forager.workspace.Secret;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/** Rows and files on their way in and out. Both sides are whole processes, but for the load. */
record Movements(Lab lab, Scores scores) {
    /** A sixth of the trips. */
    String rowsToFetch() throws IOException {
        lab.textTables();
        lab.once(
                "the rows to fetch",
                () -> lab.forager(
                        "sql",
                        "--connection",
                        Lab.HIVE,
                        "-e",
                        "CREATE TABLE %1$s.fetched STORED AS TEXTFILE AS SELECT %2$s FROM %1$s.trip LIMIT %3$d"
                                .formatted(
                                        lab.database,
                                        "medallion, hack_license, vendor_id, rate_code, store_and_fwd_flag, pickup_datetime, dropoff_datetime, passenger_count,"
                                                + " trip_time_in_secs, trip_distance, pickup_longitude, pickup_latitude, dropoff_longitude, dropoff_latitude",
                                        lab.rows / 6)));
        return "SELECT * FROM " + lab.database + ".fetched";
    }

    void fetch() throws IOException {
        String query = rowsToFetch();
        Path theirs = lab.scratch.file("beeline.csv");
        Path ours = lab.scratch.file("forager.csv");
        List<Object> beeline = Lab.java(
                lab.sandbox.beeline(),
                "-Duser.home=" + lab.scratch.folder(),
                "--add-opens=java.base/java.net=ALL-UNNAMED",
                "org.apache.hive.beeline.BeeLine",
                "-u",
                Lab.HIVE,
                "--silent=true",
                "--outputformat=csv2",
                "--incremental=true",
                "--nullemptystring=true",
                "-e",
                query);
        Object[] fetch = {"sql", "-e", query, "--out", ours, "--connection", Lab.HIVE};
        lab.warmUp(fetch);
        double baseline = Lab.seconds(() -> lab.run(beeline, theirs));
        double took = Lab.seconds(() -> lab.launch(fetch));
        Lab.require(digest(ours).equals(digest(theirs)), "The two CSV files have different rows");
        scores.add("Rows from Hive to CSV", "4", baseline, took);
    }

    /** Beeline writes empty text without quotes, and small numbers with an exponent. */
    private static LongSummary digest(Path csv) throws IOException {
        try (Stream<String> lines = Files.lines(csv)) {
            LongSummaryStatistics rows = lines.filter(line -> !line.isBlank())
                    .skip(1)
                    .mapToLong(line -> line.replace("\"\"", "").hashCode())
                    .summaryStatistics();
            return new LongSummary(rows.getCount(), rows.getSum());
        }
    }

    private record LongSummary(long count, long sum) {}

    /** 2 GB for 6,000,000 trips. */
    Path fileToUpload() throws IOException {
        lab.azurite();
        Path file = lab.scratch.file("random.bin");
        lab.once("the file to upload", () -> {
            SplittableRandom random = new SplittableRandom(1);
            byte[] piece = new byte[1_000_000];
            try (OutputStream out = Files.newOutputStream(file)) {
                for (long i = 0; i < Math.max(1, lab.rows / 3000); i++) {
                    random.nextBytes(piece);
                    out.write(piece);
                }
            }
        });
        return file;
    }

    void upload() throws IOException {
        Path file = fileToUpload();
        BlobStore store = new BlobStore(Account.EMULATOR, Secret.of(""), instructions -> {});
        store.createContainerIfMissing(lab.database, new Progress());
        BlobPath theirs = new BlobPath(lab.database, "rclone/random.bin");
        BlobPath ours = new BlobPath(lab.database, "forager/random.bin");
        lab.warmUp("upload", Lab.CHECKOUT.resolve("LICENSE"), "--to", lab.database);
        double baseline = Lab.seconds(() -> lab.run(
                List.of(
                        "rclone",
                        "copyto",
                        file,
                        ":azureblob:" + theirs,
                        "--config",
                        lab.scratch.file("rclone.conf"),
                        "--azureblob-use-emulator",
                        "--azureblob-endpoint",
                        Account.EMULATOR.endpoint()),
                lab.scratch.file("printed")));
        double took = Lab.seconds(() -> lab.launch("upload", file, "--to", ours.parent()));
        List<String> blobs = Stream.of(theirs, ours)
                .map(path -> store.find(path, new Progress()).orElseThrow())
                .map(blob -> blob.size() + " " + blob.md5())
                .toList();
        Lab.require(blobs.get(0).equals(blobs.get(1)), "The two blobs differ: " + blobs);
        Stream.of(theirs, ours).forEach(path -> store.delete(path, new Progress()));
        scores.add("Upload to Azurite", "1.2", baseline, took);
    }

    /** Each side writes a new DuckDB file. */
    void load() throws IOException {
        Path raw = lab.raw();
        String files =
                "CREATE SCHEMA nyctaxidb; CREATE TABLE nyctaxidb.trip AS FROM read_csv(%s); CREATE TABLE nyctaxidb.fare AS FROM read_csv(%s)"
                        .formatted(
                                Dialect.LOCAL.text(raw + "/trip_data_*.csv"),
                                Dialect.LOCAL.text(raw + "/trip_fare_*.csv"));
        String sums = "SELECT count(*), sum(hash(medallion, pickup_datetime, trip_distance)) FROM nyctaxidb.trip;"
                + " SELECT count(*), sum(hash(hack_license, pickup_datetime, total_amount)) FROM nyctaxidb.fare";
        List<Double> times = new ArrayList<>();
        Set<String> contents = new HashSet<>();
        for (Object[] command : List.of(new Object[] {"sql", "-e", files}, new Object[] {"load", "taxi", raw})) {
            try (Scratch home = new Scratch(lab.scratch.file("load-home"))) {
                String usual = lab.environment.put("FORAGER_HOME", home.folder().toString());
                times.add(Lab.seconds(() -> lab.forager(command)));
                contents.add(lab.forager("sql", "-e", sums));
                lab.environment.put("FORAGER_HOME", usual);
            }
        }
        Lab.require(contents.size() == 1, "The loaded tables differ: " + contents);
        scores.add("Load into Local", "0.8", times.get(0), times.get(1));
    }
}
