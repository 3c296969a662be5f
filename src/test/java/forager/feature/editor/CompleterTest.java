package forager.feature.editor;

import static org.assertj.core.api.Assertions.assertThat;

import forager.core.job.Progress;
import forager.testing.Hive3InMatrix;
import forager.testing.Rig;
import forager.testing.Target;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class CompleterTest {
    @ParameterizedTest
    @EnumSource(names = {"LOCAL", "HIVE_4", "HIVE_3", "SPARK"})
    @Hive3InMatrix
    void tablesColumnsAndFunctionsAreOfferedWhereTheyFit(Target target) {
        try (Rig rig = new Rig(target)) {
            String date = rig.warehouse().dialect().quoteIdentifier("date");
            rig.sql("CREATE SCHEMA DB; CREATE TABLE DB.sales (price int, " + date
                    + " date); CREATE TABLE DB.shops (place string)");
            Completer completer = new Completer(rig.warehouse());
            Function<String, List<String>> at = typed -> {
                String text = typed.replace("DB", rig.database);
                return completer
                        .at(text.replace("^", ""), text.indexOf('^'), Optional.of(rig.database), new Progress())
                        .all()
                        .stream()
                        .map(Completer.Suggestion::text)
                        .toList();
            };

            assertThat(at.apply("SELECT * FROM DB.^")).containsExactly("sales", "shops");
            assertThat(at.apply("SELECT * FROM SH^")).containsExactly("shops");
            assertThat(at.apply("SELECT 1 FROM shops; SELECT s.^ FROM DB.sales AS s JOIN shops p"))
                    .containsExactly("price", date);
            assertThat(at.apply("SELECT p^ FROM sales JOIN shops"))
                    .startsWith("price", "place")
                    .contains("PARTITION", "power(");
            assertThat(at.apply("SELECT 'p^' FROM sales")).isEmpty();
            assertThat(at.apply("SELECT nothing.^ FROM nowhere.nothing")).isEmpty();
        }
    }
}
