package forager.engine;

import static org.assertj.core.api.Assertions.assertThat;

import forager.core.data.Result;
import forager.core.job.Job;
import forager.core.job.Outcome;
import forager.core.job.Progress;
import forager.testing.Rig;
import forager.testing.Target;
import forager.testing.Waiting;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LocalTest {
    private final Rig rig = new Rig(Target.LOCAL);

    @AfterEach
    void close() {
        rig.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "BEGIN;"})
    void anErrorLateInAStreamIsAnErrorAndLeavesNoFile(String start) {
        Path file = rig.folder.resolve("rows.csv");
        String query = start + "SELECT if(i > 500000, error('late'), i) FROM range(1000000) r(i)";
        assertThat(rig.run("sql", "-e", start.isEmpty() ? query : query + "; COMMIT; SELECT 1", "--out", file)
                        .failed(1))
                .contains(start.isEmpty() ? "late" : "incomplete");
        assertThat(file).doesNotExist();
    }

    @Test
    void aLongQueryReportsProgressAndCanBeCancelled() {
        Job<Result> job = Waiting.start(progress -> {
            try (Session session = rig.warehouse().open(progress)) {
                session.execute("CREATE TABLE t AS FROM range(1000000) r(i)");
                progress.step("Long", 1);
                return session.query("SELECT max(md5(repeat(i::VARCHAR, 10000))) FROM t");
            }
        });
        Waiting.until(
                "there is progress",
                () -> job.progress().status().step().equals("Long")
                        && job.progress().status().fraction().isPresent());
        job.progress().cancel();
        assertThat(Waiting.ending(job)).isInstanceOf(Outcome.Cancelled.class);
    }

    @Test
    void aDamagedFileIsKeptAsideAndReported() throws IOException {
        Path file = rig.write("home/local/forager-local.duckdb", "not a database ".repeat(2000));
        Rig.Outcome outcome = rig.run("sql", "-e", "SELECT 1 AS one");
        assertThat(outcome.succeeded()).isEqualTo("one\n1\n");
        assertThat(outcome.err()).contains("The Local warehouse is damaged");
        assertThat(file.getParent().toFile().listFiles((folder, name) -> name.startsWith("damaged-")))
                .singleElement()
                .extracting(File::length)
                .isEqualTo(30_000L);
    }

    @Test
    void aSecondProcessWaitsItsTurn() throws Exception {
        Path errors = rig.folder.resolve("err");
        Process second;
        try (Session held = rig.warehouse().open(new Progress())) {
            held.execute("CREATE TABLE t AS SELECT 42 AS answer");
            second = rig.spawn(List.of(), "sql", "-e", "FROM t", "--format", "csv")
                    .redirectError(errors.toFile())
                    .start();
            Waiting.until("it says that it waits", () -> Rig.read(errors).contains("Waiting for another process"));
        }
        assertThat(second.getInputStream()).hasContent("answer\n42");
        assertThat(second.waitFor()).isZero();
    }
}
