package forager.feature.profile;

import static forager.engine.Dialects.HIVE;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import forager.core.data.Row;
import forager.core.job.Progress;
import forager.core.sql.SqlDialect;
import forager.testing.Rig;
import forager.testing.Target;
import forager.testing.Targets;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.util.List;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Profiles of made-up columns, against figures that are calculated exactly from the same values. */
class ProfileAccuracyTest {
    private static final BigDecimal BOUND = new BigDecimal("0.02");

    /** @param centre with the spread, in steps of the type's last digit, which is at the scale */
    private record Shape(String type, int scale, String centre, String spread) {}

    private static final List<Shape> SHAPES = List.of(
            new Shape("double", 2, "170000000000", "30000"),
            new Shape("double", 15, "-1000000000000000", "5000"),
            new Shape("double", 200, "0", "1000000"),
            new Shape("float", 1, "1000000", "3000"),
            new Shape("int", 0, "2000000000", "100000"),
            new Shape("bigint", 0, "9223372036854000000", "3000"),
            new Shape("bigint", 0, "-1234567890123456789", "1000000000"),
            new Shape("bigint", 0, "0", "9000000000000000000"),
            new Shape("decimal(20,4)", 4, "17000000000000000000", "50000"),
            new Shape("decimal(2,2)", 2, "0", "99"),
            new Shape("decimal(38,18)", 18, "12345678901234567890123456789012345678", "20000"),
            new Shape("decimal(38,0)", 0, "0", "9".repeat(38)),
            new Shape("timestamp", 3, "1700000000000", "4000"),
            new Shape("timestamp", 6, "-300000000000000", "900"),
            new Shape("timestamp", 9, "1700000000000000000", "70000"),
            new Shape("timestamp", 0, "1500000000", "90000000"));

    /** Even, bunched in the middle, mostly one value, or with outliers far off. */
    private static String value(Shape shape, int pattern, Random random) {
        double share = 2 * random.nextDouble() - 1;
        share = pattern == 1 ? Math.pow(share, 5) : pattern == 2 && random.nextInt(5) < 2 ? 0 : share;
        BigDecimal steps = new BigDecimal(shape.spread())
                .multiply(BigDecimal.valueOf(share))
                .setScale(0, RoundingMode.DOWN);
        if (pattern != 3 || random.nextInt(20) > 0) {
            steps = steps.add(new BigDecimal(shape.centre()));
        }
        BigDecimal value = steps.movePointLeft(shape.scale());
        if (!shape.type().equals("timestamp")) {
            return value.toPlainString();
        }
        return Row.of(LocalDate.EPOCH
                        .atStartOfDay()
                        .plusNanos(value.movePointRight(9).longValueExact()))
                .text(0);
    }

    @Targets({Target.LOCAL, Target.HIVE_4, Target.HIVE_3, Target.SPARK})
    void quartilesKeepTheirBoundAndHistogramsAreExact(Target target) throws IOException {
        for (int seed = 0; seed < (target == Target.LOCAL ? 4 : 1); seed++) {
            try (Rig rig = new Rig(target)) {
                createTable(rig, seed);
                List<Row> rows = rig.inSession(session -> session.query("SELECT * FROM " + rig.table("t")))
                        .rows();
                List<ColumnProfile> profiles = profile(rig);
                for (int i = 0; i < SHAPES.size(); i++) {
                    int column = i;
                    check(
                            profiles.get(i),
                            rows.stream()
                                    .map(row -> exact(row.text(column)))
                                    .sorted()
                                    .toList());
                }
            }
        }
    }

    private static void createTable(Rig rig, int seed) throws IOException {
        Random random = new Random(seed);
        SqlDialect dialect = rig.warehouse().dialect();
        StringBuilder lines = new StringBuilder("line\n");
        for (int row = 0; row < 3001 + seed; row++) {
            for (int i = 0; i < SHAPES.size(); i++) {
                lines.append(value(SHAPES.get(i), (i + seed + 2) % 4, random)).append('_');
            }
            lines.append('\n');
        }
        rig.run("import", rig.write("lines.csv", lines.toString()), "--table", rig.table("source"))
                .succeeded();
        boolean hive = dialect == HIVE;
        rig.sql(IntStream.range(0, SHAPES.size())
                .mapToObj(i -> "cast(split(line, '_')[%d] AS %s) AS c%d"
                        .formatted(
                                hive ? i : i + 1,
                                hive
                                        ? SHAPES.get(i).type()
                                        : SHAPES.get(i).type().replace("timestamp", "timestamp_ns"),
                                i))
                .collect(joining(", ", "CREATE TABLE DB.t AS SELECT ", " FROM DB.source")));
    }

    private static List<ColumnProfile> profile(Rig rig) {
        return rig.inSession(
                session -> new Profiler(session, rig.workbench.packs().commonFragments(), new Progress())
                        .profile(ProfileScope.of(session.catalog(), rig.table("t"), List.of()), List.of()));
    }

    /** A number, or a time in seconds. */
    private static BigDecimal exact(String text) {
        if (!text.matches("\\d{4}-.*")) {
            return new BigDecimal(text);
        }
        LocalDateTime time = LocalDateTime.parse(text.length() == 10 ? text + "T00:00" : text.replace(' ', 'T'));
        return BigDecimal.valueOf(time.toEpochSecond(ZoneOffset.UTC))
                .add(BigDecimal.valueOf(time.get(ChronoField.NANO_OF_SECOND), 9));
    }

    private static void check(ColumnProfile profile, List<BigDecimal> sorted) {
        String what = profile.column() + " " + profile.quartiles();
        List<BigDecimal> right = IntStream.rangeClosed(1, 3)
                .mapToObj(quarters -> sorted.get((sorted.size() * quarters + 3) / 4 - 1))
                .toList();
        List<BigDecimal> given = profile.quartiles().stream()
                .map(quartile -> exact(quartile.value()))
                .toList();
        assertThat(given).as(what).hasSize(3);
        assertThat(List.of(exact(profile.min()), given.get(0), given.get(1), given.get(2), exact(profile.max())))
                .as(what)
                .isSorted();
        for (int i = 0; i < 3; i++) {
            BigDecimal distance = right.get(i == 0 ? 1 : 2).subtract(right.get(i == 2 ? 1 : 0));
            assertThat(given.get(i).subtract(right.get(i)).abs())
                    .as(what + " against " + right)
                    .isLessThanOrEqualTo(
                            profile.quartiles().get(i).estimated() ? distance.multiply(BOUND) : BigDecimal.ZERO);
        }

        TreeMap<BigDecimal, Long> counts = new TreeMap<>();
        profile.histogram().forEach(bin -> counts.put(exact(bin.name()), 0L));
        assertThat(counts).as(what).hasSizeBetween(9, 24).hasSameSizeAs(profile.histogram());
        sorted.forEach(value -> counts.merge(counts.floorKey(value), 1L, Long::sum));
        assertThat(profile.histogram())
                .as(what)
                .extracting(ColumnProfile.Count::rows)
                .isEqualTo(List.copyOf(counts.values()));
    }

    @Test
    void aLargeOffsetHidesNoDigits() {
        try (Rig rig = new Rig(Target.LOCAL)) {
            rig.sql("""
                    CREATE SCHEMA DB;
                    CREATE TABLE DB.t AS SELECT 1700000000 + i / 100 AS x, 9000000000000000000 + i AS id,
                      TIMESTAMP '2024-05-01' + INTERVAL (i // 100) MILLISECOND AS moment FROM range(30000) r(i)""");

            assertThat(profile(rig))
                    .extracting(each -> each.quartiles().stream()
                                    .map(ColumnProfile.Quartile::value)
                                    .toList() + " " + each.histogram().get(1).name())
                    .containsExactly(
                            "[1700000074.99, 1700000149.99, 1700000224.99] 1700000020",
                            "[9000000000000007499, 9000000000000014999, 9000000000000022499] 9000000000000002000",
                            "[2024-05-01 00:00:00.074, 2024-05-01 00:00:00.149, 2024-05-01 00:00:00.224] 2024-05-01 00:00:00.02");
        }
    }

    @Test
    void theMeanShowsTheDigitsInWhichTheValuesDiffer() {
        try (Rig rig = new Rig(Target.LOCAL)) {
            rig.sql(
                    "CREATE SCHEMA DB; CREATE TABLE DB.t AS SELECT 1700000000 + i / 100 AS x, 9000000000000000000 + i AS id, 0.1::DOUBLE AS same FROM range(30001) r(i)");

            assertThat(profile(rig))
                    .extracting(each -> each.roundedMean().orElseThrow())
                    .containsExactly("1700000150", "9000000000000015000", "0.1");
        }
    }

    @Test
    void theEndsOfEachTypesRangeHaveAProfile() {
        try (Rig rig = new Rig(Target.LOCAL)) {
            rig.sql("""
                    CREATE SCHEMA DB;
                    CREATE TABLE DB.t (d DOUBLE, tiny DOUBLE, h HUGEINT, u UHUGEINT, t TIMESTAMP, day DATE, f FLOAT);
                    INSERT INTO DB.t VALUES
                      (-1.7976931348623157e308, 0, '-170141183460469231731687303715884105728', 0, '-infinity', '0001-01-01', -3.4028235e38),
                      (0, 5e-324, 1, 1, '2020-01-01 00:00:00.5', '2020-02-29', 0.7),
                      (1.7976931348623157e308, 1e-323, '170141183460469231731687303715884105727',
                        '340282366920938463463374607431768211455', 'infinity', '9999-12-31', 'inf')""");

            assertThat(profile(rig))
                    .extracting(each -> each.quartiles().get(1) + " of "
                            + each.histogram().stream()
                                    .mapToLong(ColumnProfile.Count::rows)
                                    .sum())
                    .containsExactly(
                            "0.0 of 3",
                            "4.9E-324 of 3",
                            "1 of 3",
                            "1 of 3",
                            "2020-01-01 00:00:00.5 of 1",
                            "2020-02-29 of 3",
                            "-3.4028235E38 of 2");
        }
    }
}
