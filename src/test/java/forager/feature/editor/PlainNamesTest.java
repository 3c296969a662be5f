package forager.feature.editor;

import static forager.engine.Dialects.DUCKDB;
import static forager.engine.Dialects.HIVE;
import static org.assertj.core.api.Assertions.assertThat;

import forager.testing.Rig;
import forager.testing.Target;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PlainNamesTest {
    @Test
    void everyWordThatDuckDbReservesIsQuotedAndAnOrdinaryNameIsNot() {
        try (Rig rig = new Rig(Target.LOCAL)) {
            List<String> reserved = rig.inSession(session -> session.query(
                            "SELECT keyword_name FROM duckdb_keywords() WHERE keyword_category IN ('reserved', 'type_function')")
                    .firstColumn());
            assertThat(reserved)
                    .contains("select")
                    .filteredOn(word -> PlainNames.quotedIfNeeded(word, DUCKDB).equals(word))
                    .isEmpty();
        }
        assertThat(Stream.of("tip_amount", "Exchange", "a b", "1st").map(name -> PlainNames.quotedIfNeeded(name, HIVE)))
                .containsExactly("tip_amount", "`Exchange`", "`a b`", "`1st`");
    }
}
