package forager.cli;

import static org.assertj.core.api.Assertions.assertThat;

import forager.core.job.Progress;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class ProgressPrinterTest {
    @Test
    void aLogGetsAStatusOnlyWhenItSaysSomethingNew() {
        StringWriter err = new StringWriter();
        Progress progress = new Progress();
        ProgressPrinter printer = new ProgressPrinter(
                new Terminal(new StringWriter(), new PrintWriter(err, true), Optional.empty(), Map.of()),
                false,
                progress,
                Duration.ZERO);
        progress.step("Counting", 1);
        printer.tick();
        printer.tick();
        progress.advance(0.5);
        printer.tick();
        printer.tick();
        assertThat(err.toString().lines()).containsExactly("Counting", "  50%");
    }
}
