package forager.cli;

import static org.assertj.core.api.Assertions.assertThat;

import forager.core.job.Failure;
import forager.testing.Rig;
import forager.testing.Target;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class OptionHintsTest {
    @AutoClose
    private final Rig rig = new Rig(Target.LOCAL);

    @Test
    void aNoteNamesItsOption() throws IOException {
        Path file = rig.write("places.csv", "code,country\n1,NA\n2,DE\n3,FR\n");
        assertThat(rig.run("import", file, "--preview").err()).contains("name NA as a missing value (--missing WORD).");
    }

    @Test
    void aVerboseFailureStillNamesItsOption() throws IOException {
        Path file = rig.write("bad.csv", "a,b\n1,2\n3,4\n5,6,7\n8,9\n");
        assertThat(rig.run("import", file, "--table", "own.bad", "--verbose").err())
                .contains("or set bad rows aside (--set-aside)", "\tat forager.");
    }

    @Test
    void aReasonThatTheFirstReleaseStoredIsNotHintedTwice() {
        String stored = "Run its whole window again (--again).";
        assertThat(OptionHints.addTo(stored)).isEqualTo(stored);
    }

    @Test
    void eachQuotedFailureKeepsItsOption() {
        Failure first = new Failure("say how long").withOption("how long", "--every");
        Failure both = new Failure("a: say how long.\nb: say how long.")
                .withOptionsOf(first)
                .withOptionsOf(first);
        assertThat(both.commandLineMessage()).isEqualTo("a: say how long (--every).\nb: say how long (--every).");
    }
}
