package forager.core.job;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class FailureTest {
    private final Failure question = new Failure("Is line 2 or line 3 the header? Choose line 2, or line 3.")
            .withOption("line 2", "--header-line 2")
            .withOption("line 3", "--header-line 3");

    @Test
    void onlyTheCommandLineIsToldOfOptions() {
        assertThat(question.getMessage()).doesNotContain("--");
        assertThat(question.commandLineMessage())
                .isEqualTo(
                        "Is line 2 or line 3 the header? Choose line 2 (--header-line 2), or line 3 (--header-line 3).");
    }

    @Test
    void aFailureThatQuotesAnotherKeepsItsOptions() {
        assertThat(new Failure("In a.csv: " + question.getMessage() + " Nothing was loaded.", question)
                        .commandLineMessage())
                .contains("Choose line 2 (--header-line 2), or line 3 (--header-line 3). Nothing");
        assertThat(new Failure("Something else.", question).commandLineMessage())
                .isEqualTo("Something else.");
    }
}
