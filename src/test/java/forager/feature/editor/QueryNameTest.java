package forager.feature.editor;

import static forager.engine.Dialects.HIVE;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class QueryNameTest {
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '~',
            value = {
                "SELECT extract(year FROM day) FROM nyc.trips t JOIN b | trips",
                "SET a=b; USE x; WITH c AS (SELECT 1 FROM `my db`.`Größe`) SELECT * FROM c | Größe",
                "insert into table db.fares select * from t | Insert into fares",
                "FROM t INSERT OVERWRITE TABLE ${db}.fares SELECT * | Insert overwrite fares",
                "CREATE EXTERNAL TABLE IF NOT EXISTS shops (id INT) | Create table shops",
                "show tables | Show tables",
                "/** Tips  by hour **/ SELECT 1 FROM t | Tips by hour",
                "/* select 1 */ SELECT 1 FROM t | t",
                "/* password: hunter2-Xy77 */ SELECT 1 FROM t | t",
                "-- One two three four five six seven eight nine | One two three four five six seven eight…",
                "SELECT 'from a' FROM range(3) |",
                "SELECT 1 FROM |"
            })
    void aScriptIsNamedAfterItsCommentOrItsTable(String script, @Nullable String name) {
        assertThat(QueryName.of(script, HIVE)).isEqualTo(Optional.ofNullable(name));
    }
}
