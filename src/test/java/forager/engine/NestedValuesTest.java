package forager.engine;

import static forager.engine.Dialects.HIVE;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import forager.core.data.Column;
import forager.core.data.DataType;
import forager.core.data.NestedJson;
import forager.core.data.Result;
import forager.core.job.Consent;
import forager.core.job.Progress;
import forager.core.sql.SqlDialect;
import forager.core.sql.TableName;
import forager.engine.duckdb.DuckDbSql;
import forager.feature.steps.Step;
import forager.feature.steps.StepRunner;
import forager.testing.Rig;
import forager.testing.Target;
import forager.testing.Targets;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Binary inside nested values, unions and nanoseconds, on each way out of a warehouse. */
class NestedValuesTest {
    /** Not UTF-8; a quote, a comma and brackets; what looks like a number, or like NULL; nothing; a tab and a line break. */
    private static final List<String> BYTES =
            List.of("00FF80", "222C5D7D5C27", "313233", "6E756C6C", "", "090A", "FE".repeat(70));

    private static final String ECHO = """
            # output: line
            import json, sys
            for line in sys.stdin:
                fields = line.rstrip("\\n").split("\\t")
                print("|".join("∅" if f == "\\\\N" else json.dumps(json.loads(f), separators=(",", ":"), ensure_ascii=False)
                               for f in fields).replace("\\\\", "\\\\\\\\"))
            """;

    private static final List<Column> COLUMNS = Column.listOf(
            "id int, a array<binary>, s struct<b:binary,n:int>, plain array<int>,"
                    + " m map<binary,array<binary>>, deep array<struct<x:array<binary>,t:string,y:map<int,binary>,d:decimal(5,2)>>");

    /** A value as both a warehouse's SQL and JSON. */
    private record Made(String sql, String json) {}

    private static Made make(DataType type, Random random, SqlDialect dialect, boolean mayBeNull) {
        boolean hive = dialect == HIVE;
        int size = random.nextInt(4);
        if (mayBeNull && random.nextInt(6) == 0) {
            return new Made("if(false, " + make(type, random, dialect, false).sql() + ", NULL)", "null");
        }
        if (type instanceof DataType.ListOf list) {
            List<Made> items = Stream.generate(() -> make(list.element(), random, dialect, true))
                    .limit(size + 1)
                    .toList();
            return new Made(
                    joined(items, Made::sql, hive ? "array(" : "[", hive ? ")" : "]"),
                    joined(items, Made::json, "[", "]"));
        }
        if (type instanceof DataType.MapOf map) {
            // One entry, because Hive keeps no order among them.
            Made key = make(map.key(), random, dialect, false);
            Made value = make(map.value(), random, dialect, true);
            return new Made(
                    (hive ? "map(%s, %s)" : "MAP {%s: %s}").formatted(key.sql(), value.sql()),
                    "{\"" + key.json().replace("\"", "") + "\":" + value.json() + "}");
        }
        if (type instanceof DataType.StructOf struct) {
            List<Made> fields = struct.fields().stream()
                    .map(field -> {
                        Made value = make(field.type(), random, dialect, true);
                        return new Made(
                                "'" + field.name() + (hive ? "', " : "': ") + value.sql(),
                                "\"" + field.name() + "\":" + value.json());
                    })
                    .toList();
            return new Made(
                    joined(fields, Made::sql, hive ? "named_struct(" : "{", hive ? ")" : "}"),
                    joined(fields, Made::json, "{", "}"));
        }
        String hex = BYTES.get(random.nextInt(BYTES.size()));
        String text = "é\t\"1:,\\\001";
        return switch (((DataType.Scalar) type).kind()) {
            case BINARY ->
                new Made(
                        "unhex('" + hex + "')",
                        "\"" + Base64.getEncoder().encodeToString(HexFormat.of().parseHex(hex)) + "\"");
            case TEXT -> new Made(dialect.quoteLiteral(text), NestedJson.string(text));
            case DECIMAL -> new Made("cast(" + size + "0.25 AS decimal(5,2))", size * 10 + ".25");
            default -> new Made("" + size, "" + size);
        };
    }

    private static String joined(List<Made> parts, Function<Made, String> text, String start, String end) {
        return parts.stream().map(text).collect(joining(",", start, end));
    }

    private static String database(Rig rig) {
        return rig.warehouse().dialect() == HIVE ? "CREATE DATABASE DB; " : "CREATE SCHEMA DB; ";
    }

    /** Fills DB.t, and returns its rows as {@link Rig#spelled} should give them. */
    private static List<String> fill(Rig rig) {
        SqlDialect dialect = rig.warehouse().dialect();
        Random random = new Random(3);
        List<String> selects = new ArrayList<>();
        List<String> expected = new ArrayList<>();
        for (int id = 0; id < 10; id++) {
            List<Made> row = new ArrayList<>(List.of(new Made("" + id, "" + id)));
            COLUMNS.stream()
                    .skip(1)
                    .forEach(column -> row.add(make(DataType.parse(column.type()), random, dialect, true)));
            selects.add(joined(row, Made::sql, "", ""));
            expected.add(row.stream()
                    .map(value -> value.json().equals("null") ? "∅" : value.json())
                    .collect(joining("|")));
        }
        rig.sql(database(rig) + "CREATE TABLE DB.t " + dialect.declarations(COLUMNS)
                + (dialect == HIVE
                        ? " STORED AS ORC; SET hive.cbo.enable=false; INSERT INTO DB.t SELECT inline(array(struct("
                                + String.join("), struct(", selects) + ")))"
                        : "; INSERT INTO DB.t VALUES (" + String.join("), (", selects) + ")"));
        return expected;
    }

    private static List<String> onLocal(Rig rig, String query) {
        try (Session session = rig.workbench.warehouse(Optional.empty()).open(new Progress())) {
            return Rig.spelled(session.query(query));
        }
    }

    @Targets
    void everyByteArrivesInExportsCopiesAndQueries(Target target) {
        try (Rig rig = new Rig(target)) {
            List<String> expected = fill(rig);
            TableName table = rig.table("t");
            Path parquet = rig.folder.resolve("t.parquet");

            assertThat(rig.rowsOf(table)).isEqualTo(expected);
            assertThat(Rig.spelled(rig.inSession(
                            session -> session.catalog().get(table).firstRows(session, Optional.empty(), 3))))
                    .hasSize(3)
                    .isSubsetOf(expected);
            rig.run("export", table, "--keep-locally", rig.table("copy")).succeeded();
            assertThat(onLocal(rig, "FROM " + rig.table("copy"))).isEqualTo(expected);
            assertThat(onLocal(
                            rig,
                            "SELECT DISTINCT typeof(b), hex(b) FROM (SELECT unnest(a) AS b FROM " + rig.table("copy")
                                    + ")"))
                    .contains("BLOB|00FF80", "BLOB|222C5D7D5C27");

            rig.run("sql", "-e", "SELECT id, a, s, m, deep FROM " + table, "--out", parquet)
                    .succeeded();
            assertThat(onLocal(rig, "FROM " + DuckDbSql.parquet(parquet)))
                    .isEqualTo(onLocal(rig, "SELECT id, a, s, m, deep FROM " + rig.table("copy")));
            assertThat(rig.sql("WITH r AS (SELECT * FROM DB.t) SELECT id, a FROM r ORDER BY id DESC -- last first"))
                    .isEqualTo(rig.runAsIs(
                                    "sql",
                                    "--format",
                                    "csv",
                                    "-e",
                                    "SELECT id, a FROM " + rig.table("copy") + " ORDER BY id DESC")
                            .succeeded());
        }
    }

    @Targets
    void everyByteArrivesInSamplesStepsAndScripts(Target target) throws IOException {
        try (Rig rig = new Rig(target)) {
            List<String> expected = fill(rig);

            rig.run("downsample", rig.table("t"), "--fraction", 1).succeeded();
            assertThat(rig.rowsOf(rig.table("t_sample"))).isEqualTo(expected);
            assertSteps(rig, expected, expected);
            assertFed(rig, expected);
        }
    }

    private static void assertSteps(Rig rig, List<String> previewed, List<String> expected) throws IOException {
        Table table = rig.inSession(session -> session.catalog().get(rig.table("t")));
        StepRunner runner = new StepRunner(table, rig.workbench.packs().commonFragments());
        List<Step> steps = List.of(new Step.Sort("id", true));
        Result first = rig.inSession(session -> table.firstRows(session, Optional.empty(), 100));

        assertThat(Rig.spelled(runner.preview(steps, first, Map.of(), rig.workbench.home(), new Progress())
                        .rows()))
                .isEqualTo(previewed);
        assertThat(Rig.spelled(
                        rig.inSession(session -> runner.over(session, steps, rows -> session.query(rows.query())))))
                .isEqualTo(expected);
        runner.write(rig.warehouse(), steps, rig.table("stepped"), Optional.empty(), Consent.GIVEN, new Progress());
        assertThat(rig.rowsOf(rig.table("stepped"))).isEqualTo(expected);
    }

    private static void assertFed(Rig rig, List<String> expected) throws IOException {
        Path script = rig.write("echo.py", ECHO);
        rig.run("transform", script, rig.table("t"), "--table", rig.table("fed"))
                .succeeded();

        assertThat(rig.rowsOf(rig.table("fed"))).isEqualTo(expected);
        assertThat(rig.run("transform", script, rig.table("t"), "--try")
                        .succeeded()
                        .lines())
                .containsExactlyInAnyOrderElementsOf(
                        rig.sql("SELECT * FROM DB.fed").lines().toList());
    }

    @Targets({Target.HIVE_4, Target.HIVE_3})
    void emptyArraysAndMapsStayEmptyAndEveryOtherTypeStaysItself(Target target) {
        try (Rig rig = new Rig(target)) {
            Path file = rig.folder.resolve("t.parquet");
            String query = """
                    SELECT i, [unhex('FF') FOR x IN range(i)] AS a, map(range(i), [[unhex('00')][:x] FOR x IN range(i)]) AS m,
                      {b: unhex('80'), f: 0.1::FLOAT, d: 1e10::DOUBLE, yes: true, on_day: DATE '2020-02-29'} AS s,
                      1.50::DECIMAL(25,2) AS price, unhex('FF00') AS top, 'a' || chr(10) AS text
                    FROM (VALUES (0), (1), (3)) r(i)""";
            rig.runAsIs("sql", "-e", query, "--out", file).succeeded();
            rig.importing(file).succeeded();
            rig.run("export", rig.table("t"), "--keep-locally", rig.table("copy"))
                    .succeeded();

            assertThat(onLocal(rig, "FROM " + rig.table("copy"))).isEqualTo(onLocal(rig, query));
            assertThat(
                            Rig.spelled(
                                    rig.inSession(
                                            session -> session.query(
                                                    "SELECT named_struct('b', unhex('FF'), 'n', array(100BD, 1.50BD, 0BD, 1234567890123456789012345BD),"
                                                            + " 't', TIMESTAMP '2013-03-10 03:30:00.5', 'v', NULL), cast('c' AS char(2)), NULL"))))
                    .containsExactly(
                            "{\"b\":\"/w==\",\"n\":[100,1.5,0,1234567890123456789012345],\"t\":\"2013-03-10 03:30:00.5\",\"v\":null}|c |∅");
        }
    }

    @Targets({Target.HIVE_4, Target.HIVE_3})
    void aQueryThatCannotBeAskedAgainIsRefusedOnlyIfItHasSuchBinary(Target target) {
        try (Rig rig = new Rig(target)) {
            rig.sql(
                    "CREATE DATABASE DB; CREATE TABLE DB.t STORED AS ORC AS SELECT 1 AS id, array(unhex('31')) AS bytes, array(2) AS n, array('') AS blank");
            assertThat(Rig.spelled(
                            rig.inSession(session -> session.query("SELECT * FROM " + rig.table("t") + " LIMIT 1"))))
                    .containsExactly("1|[\"MQ==\"]|[2]|[\"\"]");
            String pairs = "SELECT l.id, r.id, l.%2$s FROM %1$s l JOIN %1$s r ON l.id = r.id";

            assertThat(rig.run("sql", "-e", pairs.formatted(rig.table("t"), "bytes"))
                            .failed(1))
                    .contains("binary values inside bytes", "base64()");
            assertThat(rig.sql(pairs.formatted("DB.t", "n"))).endsWith("1,1,[2]\n");
        }
    }

    @Targets({Target.HIVE_4, Target.HIVE_3})
    void unionsAreSelectedExportedProfiledAndSampled(Target target) throws IOException {
        try (Rig rig = new Rig(target)) {
            rig.sql("""
                    CREATE DATABASE DB;
                    CREATE TABLE DB.t STORED AS ORC AS SELECT id, create_union(id, 7, 'a,"b') AS u,
                      create_union(id, array(unhex('FF'), unhex('22')), 1.5e0) AS b, array(create_union(1 - id, true, 'x')) AS l
                    FROM (SELECT explode(array(0, 1)) AS id) ids;
                    INSERT INTO DB.t SELECT 2, if(false, u, NULL), if(false, b, NULL), l FROM DB.t WHERE id = 0""");
            List<String> expected = List.of(
                    "0|{\"0\":7}|{\"0\":[\"/w==\",\"Ig==\"]}|[{\"1\":\"x\"}]",
                    "1|{\"1\":\"a,\\\"b\"}|{\"1\":1.5}|[{\"0\":true}]",
                    "2|∅|∅|[{\"1\":\"x\"}]");

            assertThat(Rig.spelled(rig.inSession(session -> session.query("SELECT * FROM " + rig.table("t")))))
                    .isEqualTo(expected);
            assertThat(rig.sql("SELECT u FROM DB.t WHERE id = 0")).isEqualTo("u\n\"{\"\"0\"\":7}\"\n");
            rig.run("export", rig.table("t"), "--keep-locally", rig.table("copy"))
                    .succeeded();
            assertThat(onLocal(
                            rig,
                            "SELECT u.tag, u.field0, u.field1, hex(b.field0[1]), l[1].field0 FROM "
                                    + rig.table("copy")))
                    .containsExactly("0|7|∅|FF|∅", "1|∅|a,\"b|∅|true", "∅|∅|∅|∅|∅");
            assertThat(rig.run("profile", rig.table("t")).succeeded()).contains("u,\"uniontype<int,string>\",3,1,");
            rig.run("downsample", rig.table("t"), "--fraction", 1).succeeded();
            // On Hive 3 the union inside the array becomes a struct.
            assertThat(rig.rowsOf(rig.table("t_sample")))
                    .extracting(row -> target == Target.HIVE_3
                            ? row.replaceAll("\"tag_\\d\":null,|,\"tag_\\d\":null", "")
                                    .replace("tag_", "")
                            : row)
                    .isEqualTo(expected);
            assertSteps(rig, onLocal(rig, "FROM " + rig.table("copy")), expected);
            assertFed(rig, expected);
        }
    }

    @Targets
    void nanosecondsAreKeptAndOnlyTheirColumnsChangeType(Target target) {
        try (Rig rig = new Rig(target)) {
            boolean local = target == Target.LOCAL;
            String row = (local
                    ? "SELECT '%1$s'::TIMESTAMP_NS AS fine, TIMESTAMP '%2$s' AS plain, ['%1$s'::TIMESTAMP_NS] AS list"
                    : "SELECT TIMESTAMP '%1$s' AS fine, TIMESTAMP '%2$s' AS plain, array(TIMESTAMP '%1$s') AS list");
            rig.sql(database(rig) + "CREATE TABLE DB.t AS "
                    + row.formatted("1969-12-31 23:59:59.999999995", "9999-12-31 00:00:00") + " UNION ALL "
                    + row.formatted("2024-01-01 00:00:00", "2024-01-01 00:00:00.123456"));

            assertThat(rig.run("export", rig.table("t"), "--keep-locally", rig.table("copy"))
                            .err())
                    .doesNotContain("kept");
            assertThat(onLocal(rig, "FROM " + rig.table("copy")))
                    .isEqualTo(rig.rowsOf(rig.table("t")))
                    .startsWith(
                            "1969-12-31 23:59:59.999999995|9999-12-31 00:00:00|[\"1969-12-31 23:59:59.999999995\"]");
            assertThat(onLocal(
                            rig, "SELECT DISTINCT typeof(fine), typeof(plain), typeof(list) FROM " + rig.table("copy")))
                    .containsExactly("TIMESTAMP_NS|TIMESTAMP|TIMESTAMP_NS[]");
        }
    }

    @Test
    void timesThatNoTimestampTypeHoldsKeepTheirDigitsAsText() {
        try (Rig rig = new Rig(Target.HIVE_4)) {
            Rig.Outcome outcome = rig.run(
                    "sql",
                    "--keep-locally",
                    rig.table("t"),
                    "-e",
                    "SELECT explode(array(TIMESTAMP '2024-01-01 00:00:00.00000001', TIMESTAMP '9999-12-31 23:59:59')) AS until");

            assertThat(outcome.err()).contains("The times in until are kept as text");
            assertThat(onLocal(rig, "FROM " + rig.table("t")))
                    .containsExactly("2024-01-01 00:00:00.00000001", "9999-12-31 23:59:59");
        }
    }

    @Test
    void aScriptsNanosecondsAndJsonInsideALocalValueAreKept() throws IOException {
        try (Rig rig = new Rig(Target.LOCAL)) {
            Path script = rig.write("same.py", "# output: t timestamp\nimport sys\nsys.stdout.write(sys.stdin.read())");
            String values =
                    "SELECT {j: ['{\"a\":[1.5]}'::JSON, '12', '\"x\"'], b: unhex('FF'), n: '7'::JSON, d: 1.25} AS v";
            rig.run("sql", "-e", values, "--keep-locally", rig.table("t")).succeeded();

            assertThat(rig.sql("FROM DB.t")).isEqualTo(rig.sql(values));
            assertThat(rig.run("transform", script, "SELECT '2024-01-01 00:00:00.000000001'::TIMESTAMP_NS")
                            .succeeded())
                    .isEqualTo("t\n2024-01-01 00:00:00.000000001\n");
        }
    }
}
