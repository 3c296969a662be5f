package forager.feature.pack;

import static org.assertj.core.api.Assertions.assertThat;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.NamedCsvRecord;
import forager.core.sql.Script;
import forager.testing.Hive3InMatrix;
import forager.testing.Rig;
import forager.testing.Target;
import forager.testing.Targets;
import forager.testing.TaxiData;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class OtherPacksTest {
    private static final String POSTS = "Id,Score,Body,OwnerUserId,Title,Tags,LastActivityDate\r\n";

    private static String explore(Rig rig, String name, String... parameters) {
        return rig.runPack(Stream.concat(
                                Stream.of("explore", name),
                                Stream.of(parameters).flatMap(each -> Stream.of("--param", each)))
                        .toArray())
                .succeeded();
    }

    @Targets({Target.LOCAL, Target.HIVE_4, Target.HIVE_3, Target.SPARK})
    void postsCountOnceAndWordsAreWhole(Target target) throws IOException {
        try (Rig rig = new Rig(target)) {
            rig.write(
                    "posts/QueryResults.csv",
                    POSTS
                            + "\"1\",\"5\",\"<p>It's C++, \"\"not\"\"\n hadoop2</p>\",\"7\",\"Old, title\",\"<a.b>\",\"2019-01-01 00:00:00\"\r\n"
                            + "\"\",\"99\",\"no id\",\"7\",\"x\",\"\",\"\"\r\n"
                            + "\"2\",\"9\",\"HADOOP\",\"\",\"Nobody's\",\"\",\"\"\r\n");
            rig.write(
                    "posts/QueryResults (1).csv",
                    POSTS
                            + "\"1\",\"9\",\"<p>It's C++, \"\"not\"\"\n hadoop2 \\E</p>\",\"7\",\"New, title\",\"<a.b>\",\"2020-01-01 00:00:00\"\r\n"
                            + "\"3\",\"4\",\"éhadoop axb c++11 zebra zebra\",\"8\",\"title\",\"<hadoop>\",\"\"\r\n");

            Rig.Outcome load = rig.runPack("load", "stackexchange", rig.folder.resolve("posts"));

            assertThat(load.succeeded()).contains(",loaded,3,1");
            assertThat(load.err())
                    .contains("Set aside 1 row of QueryResults.csv, for having no id", "1 row whose id occurs again");
            assertThat(explore(rig, "stackexchange/top-posts", "top=2"))
                    .isEqualTo("id,score,title\n1,9,\"New, title\"\n2,9,Nobody's\n");
            assertThat(explore(rig, "stackexchange/top-users")).isEqualTo("user_id,score\n7,9\n8,4\n");
            Map<String, Integer> users =
                    Map.of("Hadoop", 1, "c++", 1, "it's", 1, "a.b", 1, "\\E", 1, "title", 2, "hado", 0, " ", 0);
            users.entrySet().stream()
                    .sorted(Map.Entry.comparingByKey())
                    .limit(target == Target.HIVE_3 ? 5 : 99)
                    .forEach(word -> assertThat(explore(rig, "stackexchange/word-users", "word=" + word.getKey()))
                            .as(word.getKey())
                            .isEqualTo("users\n" + word.getValue() + "\n"));
            // User 8 has the terms title, éhadoop, axb, hadoop and zebra twice, and only title is user 7's too.
            assertThat(explore(rig, "stackexchange/top-terms", "terms=1"))
                    .isEqualTo("user_id,user_score,term,tf_idf\n7,9,hadoop2,0.23104906\n8,4,zebra,0.23104906\n");
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"LOCAL", "HIVE_4", "SPARK"})
    @Hive3InMatrix
    void aTableWithoutPartitionsIsReplacedWholeWithConsent(Target target) throws IOException {
        try (Rig rig = new Rig(target)) {
            String header =
                    "UsageClass,CheckoutType,MaterialType,CheckoutYear,CheckoutMonth,Checkouts,Title,ISBN,Creator,Subjects,Publisher,PublicationYear\n";
            Path file = rig.write("library/Checkouts_by_Title.csv", header + """
                    Physical,Horizon,BOOK,2010,1,"1,200",NA,,Ann,Art,,c2001.
                    Digital,OverDrive,EBOOK,2019,2,3,"A, B",123,Bob,Law,Press,2010
                    Digital,OverDrive,EBOOK,2019,2,50,C,123,,Law,Press,2010
                    Digital,OverDrive,EBOOK,2020,2,70,D,123,Cy,Law,Press,2010
                    """);
            rig.runPack("load", "checkouts", file.getParent()).succeeded();
            assertThat(explore(rig, "checkouts/usage-by-year"))
                    .isEqualTo("year,usage_class,checkouts\n2010,Physical,1200\n2019,Digital,3\n");
            assertThat(explore(rig, "checkouts/years")).isEqualTo("year\n2010\n2019\n2020\n");
            assertThat(rig.runPack("load", "checkouts", file).succeeded()).contains("unchanged");

            Path copy = Files.copy(file, file.resolveSibling("copy.csv"));
            assertThat(rig.runPack("load", "checkouts", file.getParent(), "--replace")
                            .failed(1))
                    .contains("the same rows");
            Files.writeString(copy, header + "Digital,OverDrive,EBOOK,2011,2,7,D,,Cy,Law,,2010\n");
            assertThat(rig.runPack("load", "checkouts", copy).failed(1)).contains("--replace");
            rig.runPack("load", "checkouts", copy, "--replace").succeeded();

            assertThat(explore(rig, "checkouts/years")).isEqualTo("year\n2011\n");
            if (target != Target.LOCAL) {
                assertThat(rig.loadedBlobs()).hasSize(1);
            }
        }
    }

    @Targets({Target.LOCAL, Target.HIVE_4, Target.HIVE_3, Target.SPARK})
    void taxiFilesOfDifferentYearsMakeOneTable(Target target) throws IOException {
        try (Rig rig = new Rig(target)) {
            rig.write(
                    "tlc/yellow_tripdata_2009-01.csv",
                    "vendor_name,Trip_Pickup_DateTime,Start_Lon,Payment_Type,Fare_Amt,surcharge,Tip_Amt\n\nVTS,2009-01-04 02:52:00,-73.99,CASH,8.9,0.5,0\n");
            Path green = rig.write(
                    "tlc/GREEN_tripdata_2015-01.csv",
                    "VendorID,lpep_pickup_datetime,RateCodeID,Fare_amount,Tip_amount,Payment_type\n2,2015-01-01 00:34:42,1,9,-1,2,,\n");
            Path parquet = rig.folder.resolve("tlc/yellow_tripdata_2024-03.parquet");
            String rows =
                    "FROM (VALUES (1, TIMESTAMP '2024-03-10 02:30:00', 1e0, 1e0, 10e0, 6e0, 1.75e0, 'x'), (2, TIMESTAMP '2002-12-31 23:00:00', 'nan'::DOUBLE, 2e0, 5e0, 0e0, NULL, 'y'))"
                            + " t(VendorID, tpep_pickup_datetime, passenger_count, payment_type, fare_amount, tip_amount, Airport_fee, novelty)";
            rig.runAsIs("sql", "-e", rows, "--out", parquet).succeeded();

            Rig.Outcome load = rig.runPack("load", "tlc", green.getParent());

            assertThat(load.succeeded()).contains("service=green/year=2015/month=1,loaded,1");
            assertThat(load.err())
                    .contains(
                            "yellow_tripdata_2024-03.parquet has 1 row dated outside its month",
                            "no such column: novelty");
            assertThat(explore(rig, "tlc/monthly-counts"))
                    .isEqualTo("service,year,month,trips\ngreen,2015,1,1\nyellow,2009,1,1\nyellow,2024,3,2\n");
            assertThat(explore(rig, "tlc/tip-classes")).isEqualTo("tip_class,trips\n0,2\n2,1\n,1\n");
            assertThat(explore(rig, "tlc/misdated", "service=yellow", "first_year=2020"))
                    .isEqualTo("service,year,month,misdated,trips\nyellow,2024,3,1,2\n");
            assertThat(rig.runPack("downsample", "tlc", "--fraction", 1).succeeded())
                    .contains("negative tip,1", "kept,3");
            assertThat(rig.sql(
                                    "SELECT vendor_id, pickup_datetime, weekday, passenger_count, payment_type, tipped FROM DB.trips_sample")
                            .lines())
                    .contains(
                            "VTS,2009-01-04 02:52:00,7,,CSH,0",
                            "1,2024-03-10 02:30:00,7,1,CRD,1",
                            "2,2002-12-31 23:00:00,2,,CSH,0");

            if (target != Target.HIVE_3) {
                rig.runAsIs(
                                "sql",
                                "-e",
                                rows.replace("6e0", "'six'").replace("0e0, NULL", "'0', NULL"),
                                "--out",
                                parquet)
                        .succeeded();
                assertThat(rig.runPack("load", "tlc", green.getParent(), "--replace")
                                .failed(1))
                        .contains("row 1 is broken: tip_amount cannot be \"six\"");
                assertThat(rig.runPack("load", "tlc", green.getParent(), "--replace", "--set-aside")
                                .succeeded())
                        .contains("month=3,replaced,1,1");
                assertThat(target == Target.LOCAL ? 3 : rig.loadedBlobs().size())
                        .isEqualTo(3);
            }
        }
    }

    @Test
    void thePublicFilesGiveTheRightAnswersOnLocal() throws IOException {
        publicFiles(Target.LOCAL);
    }

    @ParameterizedTest
    @EnumSource(names = {"HIVE_4", "HIVE_3"})
    @Tag("heavy")
    void thePublicFilesGiveTheRightAnswersOnHive(Target target) throws IOException {
        publicFiles(target);
    }

    @Targets(Target.SPARK)
    void thePublicFilesGiveTheRightAnswersOnSpark(Target target) throws IOException {
        publicFiles(target);
    }

    @Test
    @Tag("heavy")
    void thePublicFilesGiveTheRightAnswersToALimitedAnalystWithNoStorage() throws IOException {
        publicFiles(Target.SECURED);
    }

    private static void publicFiles(Target target) throws IOException {
        Path shared = TaxiData.shared();
        try (Rig rig = target == Target.SECURED ? new Rig(target).withoutStorage() : new Rig(target)) {
            for (String pack : List.of("stackexchange", "checkouts", "tlc")) {
                rig.runPack("load", pack, shared.resolve("data/" + pack)).succeeded();
                rig.runPack("explore", pack, "--chart", rig.folder.resolve("chart.png"))
                        .succeeded();
            }
            assertThat(explore(rig, "stackexchange/top-users"))
                    .isEqualToNormalizingNewlines(
                            Files.readString(shared.resolve("expected/stackexchange/top-users.csv")));
            assertThat(explore(rig, "stackexchange/top-posts").replaceAll("(?m)^(\\w+,\\w+),.*", "$1"))
                    .isEqualToNormalizingNewlines(
                            Files.readString(shared.resolve("expected/stackexchange/top-posts.csv")));
            assertThat(explore(rig, "stackexchange/word-users", "word=python")).isEqualTo("users\n135\n");
            assertThat(explore(rig, "stackexchange/word-users", "word=c++")).isEqualTo("users\n15\n");
            assertThat(explore(rig, "stackexchange/top-terms")
                            .lines()
                            .skip(1)
                            .map(line -> line.split(",", -1))
                            .map(cells -> term(cells[0], cells[2], Double.parseDouble(cells[3]))))
                    .containsExactlyElementsOf(topTerms(
                            shared,
                            Script.read(rig.workbench
                                    .packs()
                                    .get("stackexchange")
                                    .folder()
                                    .resolve("fragments.hql"))));
            assertThat(explore(rig, "checkouts/usage-by-year"))
                    .isEqualToNormalizingNewlines(
                            Files.readString(shared.resolve("expected/checkouts/usage-by-year.csv")));
            assertThat(explore(rig, "tlc/monthly-counts"))
                    .isEqualTo("service,year,month,trips\ngreen,2021,1,76518\nyellow,2019,1,10000\n");
            assertThat(explore(rig, "tlc/tipped")).endsWith("\n,14\n");
            rig.runPack("downsample", "tlc", "--fraction", 0.2).succeeded();
            assertThat(rig.runPack("train", "tlc/tipped").succeeded()).containsPattern("auc,0\\.9");
        }
    }

    @Test
    void aParquetPartThatWasCopiedIsRefused() throws IOException {
        try (Rig rig = new Rig(Target.LOCAL)) {
            Path part = rig.folder.resolve("parts/part.0.parquet");
            rig.run(
                            "sql",
                            "--out",
                            part,
                            "-e",
                            "SELECT 'a' UsageClass, 'b' CheckoutType, 'c' MaterialType, 2010 CheckoutYear, 1 CheckoutMonth, 2 Checkouts,"
                                    + " 't' Title, 'c' Creator, 's' Subjects, 'p' Publisher, 'y' PublicationYear")
                    .succeeded();
            Files.copy(part, part.resolveSibling("part.0 (1).parquet"));

            assertThat(rig.runPack("load", "checkouts", part.getParent()).failed(1))
                    .contains("have the same rows");
        }
    }

    private static String term(String user, String term, double weight) {
        return String.format(Locale.ROOT, "%s %s %.7f", user, term, weight);
    }

    /** The manual's formula, calculated here from the file itself. */
    private static List<String> topTerms(Path shared, String fragments) throws IOException {
        Set<String> stopWords = Pattern.compile("'([a-z]+)'")
                .matcher(fragments.substring(fragments.indexOf("stop_words")))
                .results()
                .map(word -> word.group(1))
                .collect(Collectors.toSet());
        Map<String, List<String>> terms = new LinkedHashMap<>();
        try (CsvReader<CsvRecord> top =
                        CsvReader.builder().ofCsvRecord(shared.resolve("expected/stackexchange/top-users.csv"));
                CsvReader<NamedCsvRecord> posts =
                        CsvReader.builder().ofNamedCsvRecord(shared.resolve("data/stackexchange/QueryResults.csv"))) {
            top.stream().skip(1).forEach(user -> terms.put(user.getField(0), new ArrayList<>()));
            for (NamedCsvRecord post : posts) {
                String text = post.getField("Title") + " "
                        + post.getField("Body").replaceAll("<[^>]*>|&#?\\w+;", " ") + " " + post.getField("Tags");
                Pattern.compile("[\\p{L}\\p{N}_]+")
                        .matcher(text.toLowerCase(Locale.ROOT))
                        .results()
                        .map(MatchResult::group)
                        .filter(word ->
                                word.length() > 1 && Character.isLetter(word.charAt(0)) && !stopWords.contains(word))
                        .forEach(terms.getOrDefault(post.getField("OwnerUserId"), new ArrayList<>())::add);
            }
        }
        List<String> lines = new ArrayList<>();
        terms.forEach((user, own) -> {
            ToDoubleFunction<String> weight = term -> (double) Collections.frequency(own, term)
                    / own.size()
                    * Math.log(10.0
                            / terms.values().stream()
                                    .filter(other -> other.contains(term))
                                    .count());
            own.stream()
                    .distinct()
                    .sorted(Comparator.comparingDouble(weight).reversed().thenComparing(Function.identity()))
                    .limit(10)
                    .forEach(term -> lines.add(term(user, term, Math.round(weight.applyAsDouble(term) * 1e9) / 1e9)));
        });
        return lines;
    }
}
