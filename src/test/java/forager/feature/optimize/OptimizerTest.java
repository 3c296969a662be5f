package forager.feature.optimize;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import forager.core.job.Consent;
import forager.core.job.Progress;
import forager.core.sql.TableName;
import forager.engine.Table;
import forager.testing.Rig;
import forager.testing.Target;
import forager.testing.Targets;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class OptimizerTest {
    @Targets({Target.HIVE_4, Target.HIVE_3})
    void theCopyHasTheOriginalsRowsAndPartitionsAndTheOriginalStays(Target target) {
        try (Rig rig = new Rig(target)) {
            rig.sql("""
                    CREATE DATABASE DB;
                    CREATE TABLE DB.t (s STRING, d DECIMAL(5,2), a ARRAY<INT>) PARTITIONED BY (year INT, place STRING) STORED AS TEXTFILE;
                    SET hive.exec.dynamic.partition.mode=nonstrict;
                    INSERT INTO DB.t PARTITION (year, place)
                    SELECT s, d, array(1, 2), y, p FROM (SELECT stack(3, 'x', 1.25, 2020, 'a/b', '', 2.75, 2021, 'c', 'z', 3.25, cast(NULL AS INT), 'c') AS (s, d, y, p)) r""");
            List<String> rows = rig.rowsOf(rig.table("t"));
            TableName copy = new TableName(rig.database + "_orc", "t");

            assertThat(rig.run("optimize", rig.table("t"), "--dry-run").err())
                    .contains("reads all of " + rig.table("t") + " twice", "3 partitions");
            assertThat(rig.<Optional<Table>>inSession(
                            session -> session.catalog().find(copy)))
                    .isEmpty();
            rig.run("optimize", rig.table("t")).succeeded();

            assertThat(rig.rowsOf(copy)).hasSize(3).isEqualTo(rows).isEqualTo(rig.rowsOf(rig.table("t")));
            assertThat(rig.sql("DESCRIBE FORMATTED " + copy + " PARTITION (year = 2021, place = 'c')"))
                    .contains("OrcSerde")
                    .containsPattern("numRows *,1 ");
            assertThat(rig.run("optimize", rig.table("t")).failed(1)).contains("already holds a copy", "--replace");
            assertThat(rig.run("optimize", copy, "--table", rig.table("t"), "--replace")
                            .failed(1))
                    .contains("Forager did not create");
        }
    }

    @Test
    @Tag("heavy")
    void aCopyThatDiffersIsNotKept() throws IOException {
        try (Rig rig = new Rig(Target.HIVE_4)) {
            rig.sql("CREATE DATABASE DB; CREATE TABLE DB.t STORED AS TEXTFILE AS SELECT 1 AS n");
            Optimizer optimizer = new Optimizer(rig.warehouse());
            Optimizer.CopyPlan order = optimizer.describe(rig.table("t"), new Progress());
            // Under the table's name, a view that gives another value at each reading.
            rig.sql("DROP TABLE DB.t; CREATE VIEW DB.t AS SELECT cast(rand() * 1e9 AS INT) AS n");

            assertThatThrownBy(() -> optimizer.copy(order, rig.table("copy"), Consent.GIVEN, new Progress()))
                    .hasMessageContaining("rows differ");
            assertThat(rig.tables()).containsExactly("t");
        }
    }
}
