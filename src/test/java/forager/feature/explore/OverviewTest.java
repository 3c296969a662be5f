package forager.feature.explore;

import static forager.engine.Dialects.HIVE;
import static org.assertj.core.api.Assertions.assertThat;

import forager.app.SavedConnection;
import forager.core.home.ScratchFolder;
import forager.core.job.Consent;
import forager.core.job.Progress;
import forager.feature.cube.Part;
import forager.feature.load.Loader;
import forager.files.ReadOptions;
import forager.testing.Rig;
import forager.testing.Target;
import forager.testing.Targets;
import forager.testing.TaxiData;
import forager.testing.Waiting;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class OverviewTest {
    private static Map<String, List<String>> spelled(List<ExplorationResult> all) {
        return all.stream()
                .collect(Collectors.toMap(each -> each.exploration().name(), each -> Rig.spelled(each.result())));
    }

    private static List<ExplorationResult> directly(Rig rig, Map<String, String> values) {
        return rig.inSession(session -> ExplorationRequest.of(rig.taxi().overview(), values).stream()
                .map(request -> new Explorer(session).run(request.exploration(), request.arguments()))
                .toList());
    }

    private static List<String> pieces(Rig rig) {
        return Stream.of(rig.folder.resolve("home/cubes").toFile().listFiles())
                .flatMap(cube -> Stream.of(cube.list()))
                .filter(name -> name.endsWith(".parquet"))
                .toList();
    }

    @Targets
    void oneScanOfEachTableAnswersAnyMonthsAndThresholdAsTheWarehouseDoesAndIsRemembered(Target target)
            throws IOException {
        try (Rig rig = new Rig(target)) {
            rig.runPack("load", "taxi", TaxiData.EDGE.files()).succeeded();
            Optional<SavedConnection> connection = rig.workbench.connection(target.connection());
            Map<String, String> first = Map.of("database", rig.database);
            Map<String, String> other =
                    Map.of("database", rig.database, "first_month", "3", "last_month", "10", "min_trips", "0");
            List<ExplorationResult> scanned = new ArrayList<>();
            List<ExplorationResult> early = new ArrayList<>();
            Progress progress = new Progress();
            try (Overview overview = rig.workbench.overview(connection, rig.taxi())) {
                assertThat(overview.remembered(Optional.empty())).isEmpty();
                overview.scan(first, false, progress, new Overview.Meanwhile(0, early::addAll), scanned::add);
            }
            assertThat(Waiting.log(progress))
                    .filteredOn(line -> line.matches("Counting \\w+"))
                    .containsExactly("Counting trips", "Counting fares");
            List<ExplorationResult> january = target == Target.LOCAL
                    ? List.of()
                    : directly(rig, Map.of("database", rig.database, "first_month", "1", "last_month", "1"));
            assertThat(spelled(early)).isEqualTo(spelled(january));
            List<ExplorationResult> direct = directly(rig, other);
            rig.sql("DROP TABLE DB.trip; DROP TABLE DB.fare");

            try (Overview reopened = rig.workbench.overview(connection, rig.taxi())) {
                assertThat(reopened.remembered(Optional.of("elsewhere"))).isEmpty();
                List<ExplorationResult> remembered = reopened.remembered(Optional.of(rig.database))
                        .orElseThrow()
                        .results();
                List<ExplorationResult> derived = reopened.derive(other).orElseThrow();

                assertThat(remembered)
                        .extracting(ExplorationResult::result)
                        .isEqualTo(
                                scanned.stream().map(ExplorationResult::result).toList());
                assertThat(spelled(derived)).isEqualTo(spelled(direct));
                assertThat(derived)
                        .extracting(ExplorationResult::asOf)
                        .containsOnly(scanned.get(0).asOf().truncatedTo(ChronoUnit.MILLIS));
                assertThat(reopened.derive(Map.of("database", "elsewhere"))).isEmpty();
            }
            assertThat(rig.runPack("explore", "taxi").failed(1)).contains("lacks a table");
        }
    }

    @Targets({Target.LOCAL, Target.HIVE_4})
    void aLoadLeavesTheCountsThatAScanWouldFindUntilTheRowsChange(Target target) throws IOException {
        try (Rig rig = new Rig(target)) {
            Optional<SavedConnection> connection = rig.workbench.connection(target.connection());
            Loader usual = rig.workbench.loader(connection);
            new Loader(
                            usual.home(),
                            usual.warehouse(),
                            usual.storage(),
                            new LoadedCounts(rig.workbench.cubes(connection), 0))
                    .load(
                            rig.taxi(),
                            TaxiData.EDGE.files().toString(),
                            rig.database,
                            ReadOptions.DEFAULT,
                            Consent.GIVEN,
                            new Progress());
            List<String> left = pieces(rig);

            String kept =
                    rig.runPack("explore", "taxi", "--param", "min_trips=0").succeeded();
            assertThat(pieces(rig)).isNotEmpty().containsExactlyInAnyOrderElementsOf(left);
            assertThat(kept)
                    .isEqualTo(rig.runPack("explore", "taxi", "--param", "min_trips=0", "--fresh")
                            .succeeded());

            rig.sql(
                    target == Target.LOCAL
                            ? "DELETE FROM DB.fare WHERE month = 3"
                            : "ALTER TABLE DB.fare DROP PARTITION (month=3)");
            assertThat(rig.runPack("explore", "taxi", "--param", "min_trips=0").succeeded())
                    .isNotEqualTo(kept);
        }
    }

    @Targets({Target.HIVE_4, Target.SPARK})
    void anOverviewReadsOnlyTheMonthsThatHaveChanged(Target target) throws IOException {
        try (Rig rig = new Rig(target)) {
            Path folder = Files.createTempDirectory("forager-months");
            Files.writeString(Files.createDirectory(folder.resolve("month=1")).resolve("a"), "x\n");
            Files.writeString(Files.createDirectory(folder.resolve("month=2")).resolve("a"), "y\n");
            rig.sql(
                    "CREATE DATABASE DB; CREATE EXTERNAL TABLE DB.t (kind string) PARTITIONED BY (month int) STORED AS TEXTFILE LOCATION '"
                            + folder.toUri() + "'; ALTER TABLE DB.t ADD PARTITION (month=1) PARTITION (month=2)");
            rig.write(
                    "home/packs/own/pack.hql",
                    "-- title: Own\n-- param: database database = d\n-- param: first month = 1\n-- param: last month = 12\n-- overview: kinds\n");
            rig.write(
                    "home/packs/own/summaries/rows.hql",
                    "-- partition: month first..last\nSELECT month, kind FROM ${database}.t\n");
            rig.write(
                    "home/packs/own/explorations/kinds.hql",
                    "-- title: Kinds\n-- summary: rows by kind\nSELECT kind, @total(n) AS n FROM ${rows} GROUP BY kind ORDER BY kind\n");

            assertThat(rig.runPack("explore", "own").succeeded()).isEqualTo("kind,n\nx,1\ny,1\n");
            List<String> first = pieces(rig);
            Files.writeString(folder.resolve("month=2/b"), "x\n");
            assertThat(rig.runPack("explore", "own").succeeded()).isEqualTo("kind,n\nx,2\ny,1\n");
            assertThat(pieces(rig)).hasSize(2).filteredOn(first::contains).hasSize(1);
            rig.runPack("explore", "own", "--fresh").succeeded();
            assertThat(pieces(rig)).doesNotContainAnyElementsOf(first);
            new ScratchFolder(folder).close();
        }
    }

    @Test
    void aScanGroupsEachStretchOfPartitionsOnlyByWhatIsAskedOfIt() {
        try (Rig rig = new Rig(Target.LOCAL)) {
            String fares = SummaryQuery.of(ExplorationRequest.of(rig.taxi().overview(), Map.of()), HIVE, false)
                    .get(1)
                    .sql(List.of(Part.UNCHECKED));

            assertThat(fares.lines()
                            .filter(line -> line.contains("GROUP BY"))
                            .map(line -> line.replaceAll(".*BETWEEN |`", "")))
                    .containsExactly(
                            "1 AND 1 GROUP BY month, tip_class, medallion, hack_license",
                            "2 AND 3 GROUP BY month, tip_class, medallion",
                            "4 AND 12 GROUP BY month, tip_class) counted");
        }
    }
}
