package forager.feature.catalog;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import forager.core.data.Column;
import forager.core.sql.TableName;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CatalogSearchTest {
    private static final CatalogIndex INDEX = new CatalogIndex(List.of(
            new CatalogIndex.Database(
                    "shop",
                    0,
                    List.of(table("reorders", "order_id bigint"), table("orders", "order_id bigint, Amount double"))),
            new CatalogIndex.Database("hr", 0, List.of(table("pay", "amount double, orders int")))));

    private static CatalogIndex.Entry table(String name, String columns) {
        return new CatalogIndex.Entry(name, false, Column.listOf(columns));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "orders | shop.orders hr.pay.orders shop.reorders",
                "AMOUNT | shop.orders.Amount hr.pay.amount",
                "hr amo | hr.pay.amount",
                "`shop`.`orders` | shop.orders shop.reorders",
                "shop. | shop shop.reorders shop.orders",
                "pay. | hr.pay hr.pay.amount hr.pay.orders",
                "nothing | ''",
                "' ' | ''"
            })
    void wholeNamesComeFirst(String typed, String expected) {
        assertThat(CatalogSearch.in(INDEX, typed, 10).best().stream()
                        .map(hit -> hit.tableName().map(TableName::toString).orElse(hit.database())
                                + hit.column()
                                        .map(column -> "." + column.name())
                                        .orElse(""))
                        .collect(joining(" ")))
                .isEqualTo(expected);
    }

    @Test
    void itCountsWhatItLeavesOut() {
        CatalogSearch.Found found = CatalogSearch.in(INDEX, "order", 2);
        assertThat(found.best()).hasSize(2);
        assertThat(found.count()).isEqualTo(5);
    }
}
