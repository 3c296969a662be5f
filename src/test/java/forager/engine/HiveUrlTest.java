package forager.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import forager.core.job.BadRequest;
import forager.engine.hs2.HiveUrl;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HiveUrlTest {
    @ParameterizedTest
    @ValueSource(strings = {"Sales", " sales.azurehdinsight.net ", "https://sales.azurehdinsight.net/"})
    void anHdInsightClusterNeedsOnlyItsName(String typed) {
        HiveUrl url = HiveUrl.hdInsight(typed);
        assertThat(url)
                .hasToString(
                        "jdbc:hive2://sales.azurehdinsight.net:443/default;transportMode=http;ssl=true;httpPath=/hive2");
        assertThat(url.hdInsightCluster()).contains("sales");
    }

    @Test
    void aPastedUrlGivesUpItsLogin() {
        HiveUrl.Pasted pasted =
                HiveUrl.parsePasted("jdbc:hive2://h:1/db;password=p?w#d;ssl=true;user=ann?tez.queue.name=q");
        assertThat(pasted.url()).hasToString("jdbc:hive2://h:1/db;ssl=true?tez.queue.name=q");
        assertThat(pasted.user()).isEqualTo("ann");
        assertThat(pasted.password()).isEqualTo("p?w#d");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "jdbc:hive2://",
                "jdbc:hive2:///default",
                "jdbc:mysql://h/hunter2",
                "jdbc:hive2://h:99999",
                "jdbc:hive2://u:hunter2@h",
                "jdbc:hive2://h/;password=hunter2",
                "jdbc:hive2://h/;trustStorePassword=hunter2",
                "jdbc:hive2://h/;jwt=hunter2"
            })
    void aUrlWithNoHostOrWithASecretIsRefusedWithoutBeingEchoed(String url) {
        assertThatThrownBy(() -> HiveUrl.parse(url))
                .isInstanceOf(BadRequest.class)
                .hasMessageNotContaining("hunter2");
    }

    @Test
    void formFieldsCannotAddOptions() {
        assertThatThrownBy(() -> HiveUrl.server("h/;ssl=false", "1", Optional.empty(), true))
                .isInstanceOf(BadRequest.class);
        assertThatThrownBy(() -> HiveUrl.server("h", "1", Optional.of("p;ssl=false"), true))
                .isInstanceOf(BadRequest.class);
    }
}
