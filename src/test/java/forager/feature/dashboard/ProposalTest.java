package forager.feature.dashboard;

import static org.assertj.core.api.Assertions.assertThat;

import forager.core.job.Progress;
import forager.feature.cube.Subject;
import forager.feature.cube.Survey;
import forager.testing.Rig;
import forager.testing.Target;
import java.util.List;
import org.junit.jupiter.api.Test;

class ProposalTest {
    private static List<String> tilesOf(Rig rig, String select) {
        rig.sql("CREATE SCHEMA IF NOT EXISTS DB; CREATE OR REPLACE TABLE DB.t AS SELECT " + select
                + " FROM range(5000) r(i)");
        Survey survey = rig.cubes().survey(Subject.of(rig.table("t")), new Progress());
        return Proposal.of(survey, rig.cubes().glance(survey, new Progress())).tiles().stream()
                .map(tile -> tile.heading() + ": " + tile.kind().title())
                .toList();
    }

    @Test
    void idsFreeTextConstantsAndTwinsAreLeftOut() {
        try (Rig rig = new Rig(Target.LOCAL)) {
            assertThat(tilesOf(rig, """
                i AS "row", i % 300 AS customerid, md5((i % 200)::VARCHAR) AS cab, 'Some words on visit ' || i AS remark, 'x' AS constant, NULL::INT AS nothing, [i] AS list,
                'r' || i % 4 AS materialtype, 'twin' || i % 4 AS twin, i % 3 AS vendorid, hash(i) % 9000 / 100 AS total_amount,
                (TIMESTAMP '2024-01-01' + to_hours(i))::VARCHAR AS seen, 10 + i % 97 / 100 AS shop_lon, 59 + i % 89 / 100 AS shop_lat"""))
                    .containsExactlyInAnyOrder(
                            "Seen: Time series",
                            "Shop map: Map",
                            "Material type: Ranked bars",
                            "Hour by weekday: Hour by weekday",
                            "Total amount: Histogram",
                            "Vendor ID: Ranked bars");
            assertThat(tilesOf(rig, "2010 + i % 5 AS checkoutyear, i % 2 = 0 AS prepaid"))
                    .containsExactly("Checkout year: Histogram", "Prepaid: Ranked bars");
            assertThat(tilesOf(rig, "uuid() AS id")).isEmpty();
        }
    }
}
