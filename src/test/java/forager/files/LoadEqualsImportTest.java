package forager.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import forager.core.data.Row;
import forager.testing.Rig;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Seeded tables, each saved in a random way, give their own values back through a load and through an import. */
class LoadEqualsImportTest {
    @RegisterExtension
    static final SharedRig LOCAL = new SharedRig();

    private final Rig rig = LOCAL.get();

    private static final List<String> TEXTS = List.of(
            "Ann",
            "Smith, John",
            "semi;colon",
            "the \"big\" one",
            "two\nlines",
            "Zoë €",
            " padded ",
            "None",
            "back\\slash",
            "a|b");

    /** How one file is saved. A plain one is read by DuckDB alone, and a large one partly. */
    private record Style(
            String separator,
            String lineEnd,
            boolean commaDecimals,
            String timePattern,
            int offsetHours,
            String noValue,
            boolean backslash,
            String currency,
            boolean title,
            boolean total,
            boolean notes,
            Charset charset) {
        static final Style PLAIN =
                new Style(",", "\n", false, "yyyy-MM-dd HH:mm:ss", 0, "", false, "", false, false, false, UTF_8);

        static Style of(Random random) {
            String separator = pick(random, ",", ";", "\t", "|");
            String time = pick(
                    random,
                    "yyyy-MM-dd HH:mm:ss",
                    "yyyy-MM-dd'T'HH:mm:ss",
                    "dd.MM.yyyy HH:mm:ss",
                    "M/d/yyyy h:mm:ss a",
                    "dd-MMM-yy HH:mm:ss",
                    "zoned");
            return new Style(
                    separator,
                    pick(random, "\n", "\r\n"),
                    separator.equals(";") && random.nextBoolean(),
                    time.equals("zoned") ? "yyyy-MM-dd'T'HH:mm:ss'+02:00'" : time,
                    time.equals("zoned") ? 2 : 0,
                    pick(random, "", "", "NA", "\\N"),
                    random.nextInt(5) == 0,
                    pick(random, "", "", "$", "€ "),
                    random.nextInt(3) == 0,
                    random.nextInt(3) == 0,
                    random.nextInt(3) == 0,
                    pick(random, UTF_8, UTF_8, UTF_8, StandardCharsets.UTF_16));
        }

        String line(String... fields) {
            return Stream.of(fields)
                    .map(field -> field.contains(separator) || field.matches("(?s).*[\"\n].*")
                            ? '"'
                                    + (backslash
                                            ? field.replace("\\", "\\\\").replace("\"", "\\\"")
                                            : field.replace("\"", "\"\""))
                                    + '"'
                            : field)
                    .collect(joining(separator, "", lineEnd));
        }

        String money(long cents) {
            String plain = BigDecimal.valueOf(Math.abs(cents), 2).toPlainString();
            return (cents < 0 ? "-" : "") + currency + (commaDecimals ? plain.replace('.', ',') : plain);
        }
    }

    @SafeVarargs
    private static <T> T pick(Random random, T... choices) {
        return choices[random.nextInt(choices.length)];
    }

    static IntStream seeds() {
        return IntStream.range(0, Integer.getInteger("seeds", 40));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void bothGiveTheValuesThatWereSaved(int seed) throws IOException {
        Random random = new Random(seed * 7919L);
        Style style = seed % 8 < 2 ? Style.PLAIN : Style.of(random);
        int rows = seed % 4 == 0 ? 9000 : 3 + random.nextInt(30);
        boolean oneLineEach = seed % 8 == 0 || random.nextBoolean();
        StringBuilder text = new StringBuilder(
                        style.title() ? "Orders of the shop" + style.lineEnd().repeat(2) : "")
                .append(style.line("ID", "Name", "Price", "Placed"));
        List<String> expected = new ArrayList<>();
        long sum = 0;
        for (int id = 1; id <= rows; id++) {
            String name = id == 1
                    ? TEXTS.get(3)
                    : TEXTS.get(random.nextInt(TEXTS.size())).replace("\n", oneLineEach ? " " : "\n");
            Long cents = id > 1 && random.nextInt(6) == 0 ? null : Long.valueOf(random.nextInt(200_000) - 1000);
            LocalDateTime time = LocalDateTime.of(2020, 1, id == 1 ? 25 : 2 + random.nextInt(26), 0, 0)
                    .plusSeconds(random.nextInt(86_400));
            text.append(style.line(
                    "" + id,
                    name,
                    cents == null ? style.noValue() : style.money(cents),
                    DateTimeFormatter.ofPattern(style.timePattern(), Locale.US)
                            .format(time.plusHours(style.offsetHours()))));
            expected.add(id + "|" + name + "|" + (cents == null ? "∅" : cents / 100.0) + "|"
                    + Row.of(time).text(0));
            sum += cents == null ? 0 : cents;
        }
        text.append(style.total() ? style.line("", "Total", style.money(sum), "") : "")
                .append(style.notes() ? style.lineEnd() + "Source: the till" + style.lineEnd() : "");

        rig.write("home/packs/shop/pack.hql", "-- title: Shop\n-- param: database database = shop\n");
        rig.write(
                "home/packs/shop/tables/orders.hql",
                "-- files: *.csv\nCREATE TABLE orders (id BIGINT, name STRING, price DOUBLE, placed TIMESTAMP)\n");
        Path file = Files.writeString(rig.write("in/orders.csv", ""), text, style.charset());
        rig.runPack("load", "shop", file.getParent()).succeeded();
        rig.importing(file).succeeded();
        Collections.sort(expected);
        assertThat(rig.rowsOf(rig.table("orders"))).as("loaded, %s", style).isEqualTo(expected);
        assertThat(rig.rowsOf(rig.table("t"))).as("imported, %s", style).isEqualTo(expected);
    }
}
