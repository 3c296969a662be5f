package forager.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import forager.testing.Rig;
import forager.testing.Target;
import java.io.IOException;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ExploreTableTest {
    private static JsonNode json(Rig rig, Object... words) throws IOException {
        return new ObjectMapper()
                .readTree(rig.runAsIs(Stream.concat(
                                        Stream.of("explore", rig.table("t"), "--format", "json"), Stream.of(words))
                                .toArray())
                        .succeeded());
    }

    private static Rig shop() {
        Rig rig = new Rig(Target.LOCAL);
        rig.sql(
                "CREATE SCHEMA DB; CREATE TABLE DB.t AS SELECT i AS id, ['N', 'S', NULL][i % 3 + 1] AS region, i % 2 = 0 AS paid, 'c' || i % 1500 AS \"city, town\", if(i = 0, 1e9, i / 100) AS price, (i % 4)::INT AS items,"
                        + " TIMESTAMP '2023-12-31 22:00:00' + to_hours(i % 3) AS sold FROM range(3000) r(i)");
        return rig;
    }

    @Test
    void jsonIsKeyedAsWrittenAndValuesKeepTheirTypes() throws IOException {
        try (Rig rig = shop()) {
            assertThat(json(
                                    rig,
                                    "--by",
                                    "Region,paid,items,sold:year,sold:month,sold:weekday,sold:hour,sold",
                                    "--measure",
                                    "count,SUM(items)",
                                    "--where",
                                    "items in (0, 3) and price < 1e9")
                            .toString())
                    .isEqualTo("""
                {"Region":[{"value":"S","count":500,"SUM(items)":750},{"value":null,"count":500,"SUM(items)":750},{"value":"N","count":499,"SUM(items)":750}],\
                "paid":[{"value":false,"count":750,"SUM(items)":2250},{"value":true,"count":749,"SUM(items)":0}],\
                "items":[{"value":0,"count":749,"SUM(items)":0},{"value":3,"count":750,"SUM(items)":2250}],\
                "sold:year":[{"value":2023,"count":999,"SUM(items)":1500},{"value":2024,"count":500,"SUM(items)":750}],\
                "sold:month":[{"value":"2023-12","count":999,"SUM(items)":1500},{"value":"2024-01","count":500,"SUM(items)":750}],\
                "sold:weekday":[{"value":1,"count":500,"SUM(items)":750},{"value":7,"count":999,"SUM(items)":1500}],\
                "sold:hour":[{"value":0,"count":500,"SUM(items)":750},{"value":22,"count":499,"SUM(items)":750},{"value":23,"count":500,"SUM(items)":750}],\
                "sold":[{"value":"2023-12-31","count":999,"SUM(items)":1500},{"value":"2024-01-01","count":500,"SUM(items)":750}]}""");
        }
    }

    @Test
    void binsAndLongListsCoverEveryRow() throws IOException {
        try (Rig rig = shop()) {
            JsonNode tiles = json(rig, "--by", "price,`city, town`");
            assertThat(tiles.get("price"))
                    .hasSize(31)
                    .endsWith(new ObjectMapper().readTree("{\"value\":\"other\",\"count\":1}"));
            assertThat(tiles.get("price").get(2).toString()).isEqualTo("{\"value\":2,\"count\":100}");
            assertThat(tiles.get("`city, town`"))
                    .hasSize(1001)
                    .endsWith(new ObjectMapper().readTree("{\"value\":\"other\",\"count\":1000}"));
            assertThat(json(rig).fieldNames())
                    .toIterable()
                    .containsExactlyInAnyOrder(
                            "sold:day", "sold:hour", "sold:weekday", "region", "paid", "items", "price");
        }
    }

    @Test
    void anotherFilterOnTheSameColumnsNeedsNoScanUnlessItIsToBeFresh() {
        try (Rig rig = shop()) {
            Function<String, Rig.Outcome> explore = more -> rig.run(Stream.concat(
                            Stream.of("explore", rig.table("t"), "--by", "region,items"),
                            Stream.of(more.split("\\|", -1)))
                    .toArray());
            assertThat(explore.apply("--where|region = N").err()).contains("Reading");
            Rig.Outcome second = explore.apply("--where|items > 2 and region is null");
            assertThat(second.succeeded()).isEqualTo("value,count\n,250\n\nvalue,count\n3,250\n");
            assertThat(second.err()).doesNotContain("Reading").contains("kept");
            assertThat(explore.apply("--where|region = N|--fresh").err())
                    .contains("Reading")
                    .doesNotContain("kept");
        }
    }

    @Test
    void itSavesAPictureAndAPageInWhichValuesStayText() throws IOException {
        try (Rig rig = shop()) {
            rig.sql("UPDATE DB.t SET region = '<script>x</script>' WHERE region = 'N'");
            rig.run(
                            "explore",
                            rig.table("t"),
                            "--chart",
                            rig.folder.resolve("t.png"),
                            "--report",
                            rig.folder.resolve("t.html"))
                    .succeeded();
            assertThat(javax.imageio.ImageIO.read(rig.folder.resolve("t.png").toFile())
                            .getWidth())
                    .isEqualTo(3040);
            assertThat(rig.folder.resolve("t.html"))
                    .content()
                    .contains("&lt;script&gt;x", "Hour by weekday", rig.table("t") + " on local")
                    .doesNotContain("<script");
            rig.run("explore", rig.table("t"), "--report", rig.folder.resolve("t.html"))
                    .succeeded();
        }
    }

    @Test
    void mistakesAreNamed() {
        try (Rig rig = shop()) {
            Map.of(
                            "--by|regoin",
                            "Did you mean region?",
                            "--by|price:hour",
                            "has no hour",
                            "--measure|sum(region)",
                            "has no sum",
                            "--measure|total",
                            "not a measure",
                            "--where|price > x",
                            "with a number",
                            "--param|a=b",
                            "for a pack")
                    .forEach((options, message) -> assertThat(rig.run(Stream.concat(
                                                    Stream.of("explore", rig.table("t")),
                                                    Stream.of(options.split("\\|", -1)))
                                            .toArray())
                                    .failed(2))
                            .contains(message));
            assertThat(rig.run("explore", "taxi", "--by", "month").failed(2)).contains("for a table");
            assertThat(rig.run("explore", rig.table("none")).failed(1)).contains("There is no table");
            rig.sql("DELETE FROM DB.t");
            assertThat(rig.run(
                                    "explore",
                                    rig.table("t"),
                                    "--by",
                                    "price,sold:day",
                                    "--chart",
                                    rig.folder.resolve("none.png"))
                            .succeeded())
                    .isEqualTo("value,count\n\nvalue,count\n");
        }
    }
}
