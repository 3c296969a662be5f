package forager.present.export;

import static org.assertj.core.api.Assertions.assertThat;

import forager.testing.Rig;
import forager.testing.Target;
import forager.testing.Targets;
import java.io.IOException;
import java.nio.file.Path;

class NestedExportTest {
    /** Hive answers through a job where a table is too large for a plain fetch, and a job's text cannot tell these from nothing. */
    @Targets({Target.HIVE_4, Target.HIVE_3})
    void aLargeTableKeepsAnEmptyTextOrANullThatIsAloneInsideAValue(Target target) throws IOException {
        try (Rig rig = new Rig(target.connection() + "?hive.fetch.task.conversion=none")) {
            rig.sql(
                    "CREATE DATABASE DB; CREATE TABLE DB.t STORED AS ORC AS SELECT array('') AS a, array(cast(NULL AS int)) AS b, named_struct('c', cast(NULL AS int)) AS s");
            Path file = rig.folder.resolve("t.jsonl");
            rig.run("export", rig.table("t"), "--out", file).succeeded();
            assertThat(file).hasContent("{\"a\":[\"\"],\"b\":[null],\"s\":{\"c\":null}}");
        }
    }
}
