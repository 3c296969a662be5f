package forager.core.job;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Random;
import org.junit.jupiter.api.Test;

class ProgressTest {
    private final Progress progress = new Progress();

    private double fraction() {
        return progress.status().fraction().orElseThrow();
    }

    @Test
    void eachStepFillsItsShareOfWhatIsLeftAndASecondStatementDoesNotStartItAgain() {
        progress.step("Looking");
        progress.advance(1);
        assertThat(progress.status().fraction()).isEmpty();
        progress.step("Drawing", 0.8);
        progress.advance(0.75);
        progress.advance(0);
        assertThat(fraction()).isCloseTo(0.6, within(1e-9));
        progress.step("Writing", 0.5);
        assertThat(fraction()).isCloseTo(0.8, within(1e-9));
        progress.part("The second half", 1, 1, 2);
        progress.advance(0.5);
        assertThat(fraction()).isCloseTo(0.875, within(1e-9));
    }

    @Test
    void aStepThatCannotBeMeasuredTakesNothingAndASectionKeepsItsStepsInside() {
        progress.step("On a server that sends no progress", 0.9);
        try (Progress.Section unused = progress.section(0.4)) {
            assertThat(progress.status().fraction()).isEmpty();
            progress.step("Uploading", 1);
            progress.advance(1);
        }
        progress.step("Checking", 1);
        assertThat(fraction()).isCloseTo(0.4, within(1e-9));
        progress.advance(1);
        assertThat(fraction()).isEqualTo(1);
    }

    @Test
    void noOrderOfReportsMovesItBack() {
        Random random = new Random(18);
        progress.advance(0);
        for (int i = 0; i < 5000; i++) {
            double before = fraction();
            switch (random.nextInt(3)) {
                case 0 -> progress.step("Next", random.nextDouble() / 100);
                case 1 -> progress.part("", random.nextInt(5), 1, 5);
                default -> progress.advance(random.nextDouble() * 2 - 0.5);
            }
            assertThat(fraction()).isBetween(before, 1.0);
        }
    }
}
