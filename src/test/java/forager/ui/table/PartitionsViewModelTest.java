package forager.ui.table;

import static org.assertj.core.api.Assertions.assertThat;

import forager.core.data.Column;
import forager.core.data.Result;
import forager.core.data.Row;
import forager.core.sql.TableName;
import forager.engine.Table;
import forager.engine.TableRemarks;
import forager.engine.TableSize;
import forager.ui.WindowlessTest;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import org.junit.jupiter.api.Test;

class PartitionsViewModelTest extends WindowlessTest {
    @Test
    void eachPartitionIsARowWithItsTypedValueAndLeadsBackToIt() {
        TableName trips = new TableName(taxi().defaultDatabase(), "trip");
        Table table = rig.inSession(session -> session.catalog().get(trips));
        var model = new PartitionsViewModel(
                scope,
                connection,
                table,
                rig.inSession(session -> session.catalog().partitions(table)));
        assertThat(model.chartRows()).isEmpty();
        model.measureTheLast();
        Result rows = model.asResult(ZoneOffset.UTC);
        assertThat(Column.listed(rows.columns())).isEqualTo("month, rows");
        assertThat(rows.rows()).containsExactly(Row.of(1L, 14L), Row.of(3L, 6L), Row.of(10L, 2L), Row.of(12L, 1L));
        assertThat(model.partitionOf(rows.rows().get(2)).orElseThrow()).hasToString("month=10");
        assertThat(model.chartRows().orElseThrow().rows().get(1)).isEqualTo(Row.of("3", 6.0));
    }

    @Test
    void aFigureThatWasNotCountedSaysWhereItIsFrom() {
        var size = new TableSize(
                Optional.of(new TableSize.Rows(1200, TableSize.Basis.OLD_STATISTICS)),
                OptionalLong.of(19_000_000),
                true,
                OptionalLong.of(3),
                Optional.of(Instant.parse("2026-03-01T10:15:00Z")));
        assertThat(TableFacts.of(size, 12, new TableRemarks("ann", "", Map.of()), ZoneOffset.UTC))
                .isEqualTo(
                        "≈ 1,200 rows (statistics, out of date) · 19 MB in 3 files · 12 partitions · changed 1 Mar 2026 10:15 · owner ann");
    }
}
