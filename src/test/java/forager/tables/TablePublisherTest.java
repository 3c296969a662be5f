package forager.tables;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import forager.core.data.Column;
import forager.core.job.Progress;
import forager.core.sql.TableName;
import forager.engine.NewRows;
import forager.engine.Origin;
import forager.engine.Provenance;
import forager.engine.TableOwnership;
import forager.engine.TableOwnership.Data;
import forager.engine.TableOwnership.Role;
import forager.testing.Rig;
import forager.testing.Target;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** The guards that every writer of a whole table shares, whatever its role. */
class TablePublisherTest {
    private final Rig rig = new Rig(Target.LOCAL);
    private final List<String> questions = new ArrayList<>();

    @AfterEach
    void close() {
        rig.close();
    }

    private TablePublisher prepare(Role role, String origin, Data data, TableName... inputs) {
        TableOwnership ownership = TableOwnership.ofWholeTable(
                role, Provenance.of(Origin.UNKNOWN.with("from", origin), origin), List.of(), data);
        return TablePublisher.prepare(
                rig.warehouse(), rig.table("t"), List.of(inputs), catalog -> ownership, questions::add, new Progress());
    }

    private void write(TablePublisher publisher, String query) {
        NewRows rows = NewRows.counted(Column.listOf("n int"), 0, List.of(query), List.of(1L));
        publisher.publish(() -> rig.inSession(session -> {
            publisher.write(session, rows, new Progress());
            return true;
        }));
    }

    @ParameterizedTest
    @EnumSource(names = {"SAMPLE", "IMPORTED", "COPY", "OUTCOME"})
    void aTableFromAnotherOriginIsReplacedOnlyAfterOneQuestion(Role role) {
        write(prepare(role, "a", Data.REAL), "SELECT 1 AS n");
        assertThat(questions).isEmpty();
        write(prepare(role, "b", Data.REAL), "SELECT 2 AS n");
        assertThat(questions).singleElement().asString().startsWith(rig.table("t") + " already holds");
        assertThat(rig.rowsOf(rig.table("t"))).containsExactly("2");
    }

    @ParameterizedTest
    @CsvSource({"SAMPLE, true", "IMPORTED, true", "COPY, false", "OUTCOME, false"})
    void onlyRepeatableRowsAreEverUpToDate(Role role, boolean upToDate) {
        write(prepare(role, "a", Data.REAL), "SELECT 1 AS n");
        assertThat(prepare(role, "a", Data.REAL).isUpToDate()).isEqualTo(upToDate);
        assertThat(questions).hasSize(upToDate ? 0 : 1);
    }

    @Test
    void anEditAfterPreparingIsAskedAboutBeforeItIsLost() {
        write(prepare(Role.SAMPLE, "a", Data.REAL), "SELECT 1 AS n");
        TablePublisher publisher = prepare(Role.SAMPLE, "a", Data.REAL);
        rig.sql("UPDATE DB.t SET n = 7");
        write(publisher, "SELECT 1 AS n");
        assertThat(questions).singleElement().asString().contains("has been changed since");
        assertThat(rig.rowsOf(rig.table("t"))).containsExactly("1");
    }

    @Test
    void aMiscountLeavesTheEarlierRows() {
        write(prepare(Role.COPY, "a", Data.REAL), "SELECT 1 AS n");
        assertThatThrownBy(() -> write(prepare(Role.COPY, "a", Data.REAL), "FROM range(2) r(n)"))
                .hasMessageContaining("2 rows where 1 were expected");
        assertThat(rig.rowsOf(rig.table("t"))).containsExactly("1");
    }

    @Test
    void whatMustNotBeWrittenIsRefusedWithoutAQuestion() {
        assertThatThrownBy(() -> prepare(Role.SAMPLE, "a", Data.REAL, rig.table("t")))
                .hasMessageContaining("which they come from");
        assertThatThrownBy(() -> prepare(Role.SAMPLE, "a", Data.GENERATED)).hasMessageContaining("Generated rows stay");
        write(prepare(Role.COPY, "a", Data.REAL), "SELECT 1 AS n");
        assertThatThrownBy(() -> prepare(Role.SAMPLE, "a", Data.REAL)).hasMessageContaining("holds a copy");
        rig.sql("CREATE OR REPLACE TABLE DB.t AS SELECT 3 AS n");
        assertThatThrownBy(() -> prepare(Role.COPY, "a", Data.REAL)).hasMessageContaining("Forager did not create");
        assertThat(questions).isEmpty();
    }
}
