package forager.feature.learn;

import forager.core.data.Result;
import forager.core.job.Progress;
import forager.feature.pack.TaskKind;
import forager.files.ReadOptions;
import forager.testing.Rig;
import forager.testing.Target;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Made-up orders, whose outcomes follow known rules. */
final class Orders {
    /** An order is returned if it is dear or goes north, but for noise. A refund follows from that, and so gives it away. */
    private static final String ROWS = """
            SELECT *, CASE WHEN returned THEN 10 + order_id % 70 ELSE 0 END AS refund
            FROM (
              SELECT i AS order_id, md5(i::VARCHAR) AS token, region, zip, CASE WHEN i % 11 > 0 THEN price END AS price, placed, i % 2 = 0 AS gift, 1 AS constant, [i] AS items,
                price / 20 + 3 * (i % 4 = 0)::INT + noise > 4.5 AS returned,
                CASE WHEN i % 100 > 0 THEN 2 * price + 30 * (i % 4 = 0)::INT + 5 * noise END AS cost,
                CASE WHEN price > 96 THEN 'it''s rare' WHEN price + 3 * noise > 50 THEN 'large' ELSE 'small' END AS size
              FROM (
                SELECT i, ['north', 'south', 'we''st', NULL][i % 4 + 1] AS region, '0' || (i % 3) AS zip, (i * 7919 % 1000) / 10 AS price, (i * 104729 % 997) / 997 AS noise,
                  TIMESTAMP '2013-03-10 02:30:00' + INTERVAL (i * 5) HOUR AS placed
                FROM range(3000) r(i)))""";

    private Orders() {}

    /** Into the rig's table t. */
    static Rig in(Target target) {
        Rig rig = new Rig(target);
        into(rig);
        return rig;
    }

    static void into(Rig rig) {
        Path file = rig.folder.resolve("orders.parquet");
        rig.runAsIs("sql", "-e", ROWS, "--out", file).succeeded();
        rig.importing(file).succeeded();
    }

    static ModelFile train(Rig rig, TaskKind task, Learner learner) throws IOException {
        String target = List.of("returned", "size", "cost")
                .get(List.of(TaskKind.values()).indexOf(task));
        List<String> others = Stream.of("returned", "size", "cost", "refund")
                .filter(name -> !name.equals(target))
                .toList();
        return new Trainer(rig.warehouse(), rig.workbench.models(), rig.workbench.packs(), Long.MAX_VALUE)
                .train(
                        new TrainRequest(rig.table("t").toString(), target, task, learner, others, "", 1),
                        new Progress());
    }

    static Result scored(Rig rig, ModelFile model) throws IOException {
        Result.Collector rows = new Result.Collector(Integer.MAX_VALUE);
        new Scoring(model, new Progress())
                .of(rig.table("t").toString(), rig.warehouse(), rig.workbench.home(), ReadOptions.DEFAULT)
                .sendTo(rows);
        return rows.result();
    }
}
