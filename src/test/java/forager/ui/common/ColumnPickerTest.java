package forager.ui.common;

import static org.assertj.core.api.Assertions.assertThat;

import forager.core.data.Column;
import java.util.List;
import org.junit.jupiter.api.Test;

class ColumnPickerTest {
    private static List<String> matching(String typed) {
        return ColumnPicker.Choice.matching(
                        ColumnPicker.Choice.of(
                                Column.listOf("total_tip double, tip_amount double, Tip double, fare double")),
                        typed)
                .stream()
                .map(ColumnPicker.Choice::name)
                .toList();
    }

    @Test
    void theVeryNameComesFirstAndThenThoseThatStartSo() {
        assertThat(matching("tip")).containsExactly("Tip", "tip_amount", "total_tip");
        assertThat(matching("am ti")).containsExactly("tip_amount");
        assertThat(matching("")).containsExactly("total_tip", "tip_amount", "Tip", "fare");
        assertThat(matching("toll")).isEmpty();
    }
}
