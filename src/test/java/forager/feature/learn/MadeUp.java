package forager.feature.learn;

import static forager.engine.Dialects.DUCKDB;

import forager.core.job.Progress;
import forager.feature.pack.TaskKind;
import forager.testing.Rig;
import forager.testing.Target;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Tables made by a query, each with the target y. */
final class MadeUp {
    static final Path CASES = Path.of("src/test/resources/cases/models");

    private MadeUp() {}

    /** Into the rig's table t. The query may call draw(n, name): a number from 0 to 1 that depends on those two alone. */
    static Rig table(Target target, String query) {
        Rig rig = new Rig(target);
        replace(rig, query);
        return rig;
    }

    private static String sql(String query) {
        return query.replaceAll(
                "draw\\(([^,]+), (\\w+)\\)", "(md5_number_lower(concat($1, '$2')) % 1000003 / 1000003)");
    }

    static void replace(Rig rig, String query) {
        if (rig.warehouse().dialect() == DUCKDB) {
            rig.sql("CREATE SCHEMA IF NOT EXISTS DB; CREATE OR REPLACE TABLE DB.t AS " + sql(query));
            return;
        }
        Path file = rig.folder.resolve("made-up.parquet");
        rig.runAsIs("sql", "-e", sql(query), "--out", file).succeeded();
        rig.importing(file).succeeded();
    }

    static ModelFile train(Rig rig, TaskKind task, Learner learner, String... exclude) throws IOException {
        return new Trainer(rig.warehouse(), rig.workbench.models(), rig.workbench.packs(), Long.MAX_VALUE)
                .train(
                        new TrainRequest(rig.table("t").toString(), "y", task, learner, List.of(exclude), "", 1),
                        new Progress());
    }

    /** The headline score that leads. */
    static double score(ModelFile model) {
        return model.card()
                .evaluation()
                .leading()
                .headline(model.card().request().task());
    }
}
