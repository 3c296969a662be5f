package forager.ui.common;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import forager.core.job.BadRequest;
import forager.files.Ambiguity;
import forager.files.ReadOption;
import forager.files.ReadOptions;
import org.junit.jupiter.api.Test;

class ReadingViewModelTest {
    @Test
    void onlyTheOptionsThatApplyToTheFilesAreUsed() {
        ReadingViewModel model = new ReadingViewModel();
        model.choose(new Ambiguity.Choice("at each ;", ReadOption.SEPARATOR, ";"));
        assertThat(model.options(option -> true)).isEqualTo(ReadOptions.DEFAULT.with(ReadOption.SEPARATOR, ";"));
        assertThat(model.options(option -> option != ReadOption.SEPARATOR)).isEqualTo(ReadOptions.DEFAULT);
        model.of(ReadOption.HEADER_LINE).set("top");
        assertThatThrownBy(() -> model.options(option -> true)).isInstanceOf(BadRequest.class);
    }
}
