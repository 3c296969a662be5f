package forager.engine;

import static org.assertj.core.api.Assertions.assertThat;

import forager.testing.Rig;
import forager.testing.Target;
import forager.testing.Targets;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;

class PartitionValuesTest {
    private static final Path FILES = Path.of("src/test/resources/files");

    @Targets
    void valuesThatDifferOnlyByTrailingSpacesAreKeptOrRefusedBeforeTheUpload(Target target) {
        try (Rig rig = new Rig(target)) {
            Rig.Outcome outcome = rig.importing(FILES.resolve("partition-with-space.csv"), "--partition-by", "city");

            if (target == Target.LOCAL) {
                assertThat(rig.rowsOf(rig.table("t"))).containsExactly("1|Boston", "2|Boston ");
            } else {
                assertThat(outcome.failed(1))
                        .contains("its value \"Boston \" differs from \"Boston\" only by spaces")
                        .doesNotContain("Uploading");
            }
        }
    }

    @Targets
    void valuesThatHiveTellsApartAreKept(Target target) throws IOException {
        try (Rig rig = new Rig(target)) {
            Path file = rig.write(
                    "a.csv",
                    "v,city\n1,Boston\n2,boston\n3,\" Boston\"\n4,\"Salem \"\n5,..\n6,a%20b\n7,a b\n8,007\n9,7\n");
            rig.importing(file, "--partition-by", "city").succeeded();

            assertThat(rig.rowsOf(rig.table("t")))
                    .containsExactly(
                            "1|Boston",
                            "2|boston",
                            "3| Boston",
                            "4|Salem ",
                            "5|..",
                            "6|a%20b",
                            "7|a b",
                            "8|007",
                            "9|7");
        }
    }

    @Targets({Target.HIVE_4, Target.HIVE_3})
    void eachRefusalNamesTheValue(Target target) throws IOException {
        Map<String, String> refusals = Map.of(
                "a\tb",
                "\"a b\" has a line break, a tab",
                "x".repeat(201),
                "x…\" is longer than 200 bytes",
                "/".repeat(90),
                "/…\" is too long for the name of a folder",
                "x" + Partition.DEFAULT_NAME,
                "PARTITION__\" has Hive's name for NULL");
        try (Rig rig = new Rig(target)) {
            for (Map.Entry<String, String> refusal : refusals.entrySet()) {
                Path file = rig.write("a.csv", "v,city\n1,\"" + refusal.getKey() + "\"\n");

                assertThat(rig.importing(file, "--partition-by", "city").failed(1))
                        .contains(refusal.getValue())
                        .doesNotContain("Uploading");
            }
        }
    }

    @Targets
    void aProfileCountsTheNullOfAPartitionColumn(Target target) {
        try (Rig rig = new Rig(target)) {
            rig.importing(FILES.resolve("partition-with-null.csv"), "--partition-by", "city")
                    .succeeded();

            assertThat(rig.run("profile", rig.table("t"), "--columns", "city").succeeded())
                    .contains(",2,1,1,Boston,");
        }
    }
}
