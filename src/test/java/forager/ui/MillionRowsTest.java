package forager.ui;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import forager.core.job.Failure;
import forager.testing.MemoryVault;
import forager.testing.Rig;
import forager.testing.Servers;
import forager.testing.Target;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import javafx.scene.control.ComboBox;
import javafx.scene.control.TableView;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The window runs in a process of its own here, whose heap is the one that is promised. */
@UsesWindow
class MillionRowsTest {
    private static final String WIDE =
            "SELECT id, md5(cast(id AS string)) AS a, md5(cast(-id AS string)) AS b, id / 7 AS c, id * 3 AS d, id % 5 AS e,"
                    + " id / 9 AS f, id / 11 AS g, id / 13 AS h, id + 1 AS i, id + 2 AS j, 'text' AS k, 1.25 AS l, DATE '2013-01-01' AS m FROM ";

    @ParameterizedTest
    @EnumSource(names = {"LOCAL", "HIVE_4"})
    @Tag("heavy")
    void aMillionRowsScrollSortAndFilterUnderHalfAGigabyte(Target target) throws IOException, InterruptedException {
        inSmallWindow(
                target.connection(),
                WIDE + (target == Target.LOCAL ? "range(1000000) r(id) WHERE true" : Servers.million()));
    }

    @Test
    @Tag("heavy")
    void aTableTooLargeToLearnFromIsSampledToASizeThatFits() throws IOException, InterruptedException {
        inSmallWindow();
    }

    private static void inSmallWindow(String... arguments) throws IOException, InterruptedException {
        Process window = new ProcessBuilder(Stream.concat(
                                Stream.of(
                                        Path.of(System.getProperty("java.home"), "bin", "java")
                                                .toString(),
                                        "-Xmx512m",
                                        "-XX:+ExitOnOutOfMemoryError",
                                        "-cp",
                                        System.getProperty("java.class.path"),
                                        MillionRowsTest.class.getName()),
                                Stream.of(arguments))
                        .toList())
                .redirectErrorStream(true)
                .start();
        String output = new String(window.getInputStream().readAllBytes(), UTF_8);

        assertThat(window.waitFor()).as(output).isZero();
    }

    public static void main(String[] arguments) {
        Thread.setDefaultUncaughtExceptionHandler((thread, thrown) -> {
            System.err.println(Failure.from(thrown).details());
            System.exit(1);
        });
        try (Rig rig = new Rig("local")) {
            rig.run("demo", "--rows", 100).succeeded();
            if (arguments.length == 0) {
                learn(rig);
            } else {
                browse(rig, arguments[0], arguments[1]);
            }
        } catch (TimeoutException e) {
            throw new AssertionError(e);
        }
        System.exit(0);
    }

    private static void learn(Rig rig) throws TimeoutException {
        rig.sql(
                "CREATE TABLE large AS SELECT i % 97 AS a, i % 89 AS b, 2 * a + b + i % 83 AS y FROM range(3000000) r(i)");
        try (Driver window = new Driver(rig, new MemoryVault(), false)) {
            window.click("#open-train");
            window.type("#train-table", "main.large");
            ComboBox<?> target = (ComboBox<?>) window.find("#train-target");
            window.await(
                    "its columns are known",
                    () -> window.ask(() -> !target.getItems().isEmpty()));
            window.choose("#train-target", "y");
            window.click("A number");
            window.click("Linear");
            window.click("#start-train");
            window.awaitText("main.large has 3,000,000 rows, and there is memory to learn from");
            window.click("#sample-and-train");
            window.find("#score-r2");
            // Of y's variance, 3,796 is a's and b's and 574 is not.
            assertThat(Double.parseDouble(window.texts("#score-r2").get(0))).isBetween(0.86, 0.88);
        }
    }

    private static void browse(Rig rig, String connection, String query) throws TimeoutException {
        if (!connection.equals("local")) {
            rig.saveAsHive(connection, "");
        }
        try (Driver window = new Driver(rig, new MemoryVault(), false)) {
            if (!connection.equals("local")) {
                window.choose("#connection", "hive");
            }
            window.click("#open-query");
            window.type("#query-text", query);
            window.click("#run-query");
            window.awaitText("rows so far");
            window.find("1,000,000 rows");
            TableView<?> grid = (TableView<?>) window.find("#result .grid");
            for (int row = 0; row < 1_000_000; row += 9973) {
                int top = row;
                window.interact(() -> grid.scrollTo(top));
                window.await(
                        "row " + top + " is shown",
                        () -> window.cells("#result").stream()
                                .anyMatch(cells ->
                                        cells.size() > 2 && cells.get(0).equals("" + (top + 1))));
            }
            window.click("id");
            window.click("id");
            window.find("999999");
            window.interact(grid::requestFocus);
            window.click("999999");
            window.press(KeyCode.CONTROL, KeyCode.SPACE);
            window.find("Count 1,000,000 · Sum 499,999,500,000 · Mean 499,999.5");
            window.press(KeyCode.CONTROL, KeyCode.A);
            window.type("#grid-filter", "e = 3 and id < 500000");
            window.awaitText("100,000 shown");
            window.find("499998");
            window.click("Chart");
            window.find("#result-chart");
        }
    }
}
