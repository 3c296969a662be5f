package forager.feature.pipeline;

import static forager.feature.pipeline.PipelineTest.days;
import static forager.feature.pipeline.PipelineTest.states;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import forager.core.job.Progress;
import forager.engine.hs2.HiveUrl;
import forager.store.Storage;
import forager.testing.Rig;
import forager.testing.Target;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The states are those that release 0.1.0 wrote when it ran the definitions beside them. */
class FirstReleaseStatesTest {
    private static final Path GOLDEN = Path.of("src/test/resources/release-0.1.0/pipelines");
    private static final String PASSWORD = "password=old-SEKRET2-pw";

    private final Rig rig = new Rig(Target.LOCAL);

    @BeforeEach
    void copyStates() throws IOException {
        Path states = GOLDEN.resolve("states");
        try (Stream<Path> files = Files.walk(states)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                rig.write("home/pipelines/" + states.relativize(file), Files.readString(file));
            }
        }
        rig.sql("CREATE TABLE t (v VARCHAR); CREATE TABLE broken (day VARCHAR)");
    }

    @AfterEach
    void close() {
        rig.close();
    }

    private static Path definition(String name) {
        return GOLDEN.resolve("definitions/" + name + ".json");
    }

    private Backfill backfill(PipelinePlan plan) {
        return new Backfill(rig.workbench.home(), plan);
    }

    private PipelinePlan plan(String name, String address) throws IOException {
        return new PipelinePlan(Pipeline.read(definition(name)), Map.of(), Optional.empty(), new LinkedServices() {
            @Override
            public Cluster cluster(String linkedService) {
                return new Cluster(rig.warehouse(), address);
            }

            @Override
            public Storage storage(String linkedService) {
                return rig.storage();
            }
        });
    }

    private static List<Slice> threeDays(PipelinePlan plan) {
        return plan.slices(new TimeWindow(TimeWindow.time("2024-05-04"), TimeWindow.time("2024-05-07")));
    }

    @Test
    void doneFailedAndUnsureOpenWholeAndOnlyTheFailedRuns() throws IOException {
        PipelinePlan plan = plan("plain", "local");
        List<SliceFile> files = SliceFile.allIn(GOLDEN.resolve("states").resolve(plan.versionOneFolder("Cluster")));
        List<Path> golden = SliceFile.childrenOf(files.get(0).folder());
        List<Backfill.Entry> entries = backfill(plan).states(threeDays(plan));
        assertThat(golden).hasSize(3);
        for (int i = 0; i < golden.size(); i++) {
            ObjectNode written =
                    (ObjectNode) new ObjectMapper().readTree(golden.get(i).toFile());
            ObjectNode opened = SliceState.FORMAT.write(entries.get(i).state());
            assertThat(opened.without(List.of("format", "lastWrite", "wroteMillis"))
                            .toString())
                    .isEqualTo(written.without("format").toString());
        }
        assertThat(states(days(rig, "run", definition("plain"), 7)))
                .containsExactly("done 1", "failed 2", "unsure 1", "done 1");
        assertThat(rig.sql("FROM t")).isEqualTo("v\nplain 07\n");
    }

    @Test
    void eachSetOfParametersKeepsItsOwnStates() {
        days(rig, "run", definition("regional"), 5).succeeded();
        days(rig, "run", definition("regional"), 5, "--param", "REGION=asia").succeeded();
        assertThat(rig.sql("FROM t")).isEqualTo("v\neu 05\n");
    }

    @Test
    void aSecureValueLeavesTheLogsAndTheFoldersName() throws IOException {
        Path digestOfPassword = rig.folder.resolve("home/pipelines/4ff80146e875b581b79a");
        assertThat(digestOfPassword).exists();
        assertThat(days(rig, "run", definition("secure"), 5, "--param", PASSWORD)
                        .err())
                .contains("Ran 0 slices. Now: 2 done.");
        assertThat(digestOfPassword).doesNotExist();
        assertThat(SecureParameterTest.storedText(rig))
                .doesNotContain("SEKRE")
                .contains(
                        "SET VARIABLE b='(secret not saved)'",
                        "INSERT INTO t VALUES ('secure 04')",
                        "Semantic Analysis Completed");
        days(rig, "run", definition("secure"), 6, "--param", "password=a-newer-one")
                .succeeded();
        assertThat(rig.sql("FROM t")).isEqualTo("v\nsecure 06\n");
    }

    @Test
    void aPasswordThatChangedBeforeTheUpgradeRunsNoFinishedSliceAgain() {
        Rig.Outcome outcome = days(rig, "run", definition("secure"), 6, "--param", "password=a-newer-one");
        assertThat(states(outcome)).containsExactly("unsure 0", "unsure 0", "done 1");
        assertThat(outcome.failed(1)).contains("perhaps only another password");
        assertThat(states(days(
                        rig, "run", definition("secure"), 4, "--param", "password=a-newer-one", "--accept-unsure")))
                .containsExactly("done 0");
        assertThat(states(days(rig, "status", definition("secure"), 6, "--param", PASSWORD)))
                .containsExactly("done 0", "done 1", "done 1");
        assertThat(rig.sql("FROM t")).isEqualTo("v\nsecure 06\n");
    }

    @Test
    void aLostWriteHalts() throws IOException {
        PipelinePlan plan = plan(
                "lost", HiveUrl.parse("jdbc:hive2://127.0.0.1:21987/default").place());
        assertThat(backfill(plan).halts())
                .extracting(UnconfirmedWrite::slice)
                .containsExactly("create, 2024-05-04 to 2024-05-05");
        assertThat(backfill(plan).hasReady(threeDays(plan), new Progress())).isFalse();
        backfill(plan).accept(threeDays(plan), new Progress());
        assertThat(backfill(plan).hasReady(threeDays(plan), new Progress())).isTrue();
    }

    @Test
    void aKillDuringAWriteHaltsOtherParametersToo() {
        assertThat(days(rig, "run", definition("killed"), 5).failed(1))
                .contains("halted by build, 2024-05-04 to 2024-05-05 (run by Forager 0.1.0");
        assertThat(states(days(rig, "run", definition("killed"), 5, "--accept-unsure")))
                .containsExactly("done 1", "done 1");
        assertThat(states(days(rig, "status", definition("killed"), 4, "--param", "rows=1000000000000")))
                .containsExactly("unsure 1");
    }

    @Test
    void aFailedReaderDoesNotReadTheNextWindowsRows() {
        assertThat(days(rig, "run", definition("staged"), 5).failed(1)).contains("filled since by stage, 2024-05-05");
    }

    @Test
    void anIdentityNamesTheSameFoldersInEveryRelease() {
        RunIdentity identity = new RunIdentity("p", "local", new TreeMap<>(Map.of("region", "eu")));
        assertThat(identity.pipelineFolder() + "/" + identity.parametersFolder())
                .isEqualTo("v2-65f375c0ef529f3be415/d9947db4c95406b1ee8a");
    }
}
