package forager.core.sql;

import static forager.engine.Dialects.HIVE;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import forager.core.job.SecretValues;
import forager.engine.Dialects;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RedactionTest {
    private static final List<String> MORE_SECRETS = List.of(
            "set FS.S3A.SECRET.KEY = SEKRET",
            "SET fs.s3a.secret.key=ab'SEKRET;\nCREATE SECRET (SECRET 'SEKRET');",
            "SET fs.s3a.secret.key=ab--SEKRET;",
            "SET fs.s3a.secret.key=--SEKRET",
            "SET fs.s3a.secret.key=ab(SEKRET;",
            "SET hivevar:pw=ab;SEKRET;",
            "SET hivevar:pw='ab'SEKRET;",
            "SET hivevar:dbPassword=correct horse\n  SEKRET;",
            "SET hivevar:PGPASSWORD=123SEKRET",
            "SET hivevar:token=SEKRETa1b2c3d4e5f6g7h8i9j0;",
            "SET hivevar:cs=Server=h;User Id=u;Password=my SEKRET;Encrypt=yes;",
            "SET hivevar:url=jdbc:mysql://h/db?user=u&password=SEKRET;",
            "SET `fs.s3a.secret.key`=SEKRET;",
            "SET fs.azure.account.key.${account}.dfs.core.windows.net=SEKRET;",
            "SET fs.azure.account.oauth2.client.secret.acct.dfs.core.windows.net=SEKRET;",
            "SET fs.gs.auth.service.account.private.key=-----BEGIN PRIVATE KEY-----\nSEKRETSEKRETSEKRETSEKRET\nSEKRET==\n-----END PRIVATE KEY-----;",
            "SET /* a */ s3_secret_access_key /* b */ = -- c\n 'SEKRET';",
            "SET SESSION \"s3_session_token\" TO E'SEK\\'SEKRET';",
            "SET VARIABLE password = 'a' || 'SEKRET';",
            "SET VARIABLE password = concat('a', 'SEKRET');",
            "SET VARIABLE password = $$SEKRET$$;",
            "SET hivevar:a=SEKRET; SET hivevar:b=${a}; SET fs.s3a.secret.key=${hivevar:b};",
            "SET VARIABLE k = 'SEKRET'; CREATE SECRET (TYPE s3, SECRET getvariable('k'));",
            "UPDATE t SET a = 1\nSET hivevar:pwd=SEKRET;",
            "PRAGMA s3_secret_access_key='SEKRET';",
            "create or replace persistent secret \"s\" (type s3, secret /* mine */\n'it''s SEKRET');",
            "CREATE SECRET (TYPE s3, SECRET \"SEKRET\");",
            "CREATE SECRET (TYPE s3, SECRET SEKRET);",
            "CREATE SECRET (TYPE s3, SECRET $x$SEKRET$x$);",
            "CREATE SECRET (TYPE s3, SECRET concat('a', 'SEKRET'));",
            "CREATE SECRET (TYPE huggingface, TOKEN 'SEKRET');",
            "CREATE SECRET (TYPE http, EXTRA_HTTP_HEADERS MAP {'X-Mine': 'SEKRET'});",
            "CREATE SECRET (TYPE http, EXTRA_HTTP_HEADERS MAP(['Authorization'], ['Bearer SEKRET']));",
            "ATTACH 'host=h password = ''my SEKRET'' user=u' AS p;",
            "ATTACH 'host=h passwd=a;b&SEKRET user=u' AS p;",
            "ATTACH 'Driver={x};UID=u;PWD={a;SEKRET};' AS p;",
            "ATTACH 'postgresql://u@server:SEKRET@h/db' AS p;",
            "ATTACH 'x.db AS e (ENCRYPTION_KEY 'SEKRET');",
            "SELECT 'unfinished\nCREATE SECRET s (TYPE s3, SECRET 'SEKRET'); -- it's mine",
            "SELECT /* unfinished\n; CREATE SECRET s (TYPE s3, SECRET 'SEKRET');",
            "SELECT AES_ENCRYPT(concat(a, ','), unbase64('SEKRET')) FROM t;",
            "FROM 'https://a.blob.core.windows.net/c/x.csv?sv=1&sig=SEKRET&sp=r';",
            "FROM 'https://h/x.csv?token=SEKRET';",
            "SELECT '{\"user\": \"u\", \"password\": \"my SEKRET\"}';",
            "SELECT f(api_key := 'SEKRET'), {'client_secret': 'SEKRET'};",
            "CALL postgres_execute('p', 'CREATE USER bob WITH PASSWORD ''SEKRET''');",
            "CREATE TABLE j (x int) TBLPROPERTIES (\"hive.sql.dbcp.password\" /* c */ =\n \"SEKRET\");",
            "CREATE TABLE j USING jdbc OPTIONS (url 'jdbc:oracle:thin:u/SEKRET@h', password \"SEKRET\");",
            "ALTER USER bob identified by SEKRET;",
            "ALTER ROLE bob PASSWORD 'SEKRET';",
            "dfs -Dfs.s3a.secret.key=SEKRET -ls s3a://b/*;",
            "ADD JAR s3a://AKIA:a/SEKRET@b/x.jar;",
            "!connect jdbc:hive2://h/;password=SEKRET ann SEKRET",
            "DefaultEndpointsProtocol=https;AccountName=a;AccountKey=SEKRET==;",
            "# password: SEKRET",
            "/* PWD = SEKRET */",
            "-- the password is SEKRET",
            "-- user=ann and password=SEKRET",
            "-- update the key each month\n\n-- SET password = 'SEKRET';",
            "-- don't run this:\n-- CREATE SECRET s (TYPE s3,\n--   SECRET 'SEKRET');",
            "-- curl -H 'Authorization: Basic SEKRET'",
            "-- Authorization: Bearer SEKRET",
            "SELECT {'Authorization': 'Bearer SEKRET'}, 'Bearer x9SEKRET', {'pass': 'SEKRET22'};",
            "-- pass: SEKRET22",
            "CREATE TABLE j (x int) TBLPROPERTIES ('password.db'='SEKRET', 'a.secretvalue'='SEKRET', 'token'='SEKRET');",
            "COPY t TO 'x' (refreshtoken 'SEKRET');",
            "-- (TYPE s3, SECRET 'SEKRET')",
            "-- append \"sig=SEKRET\"",
            "https://a.blob.core.windows.net/c?sv=1&sig=SEKRET",
            "jdbc:mysql://h/db?user=u&password=SEKRET",
            "SELECT regexp_replace(url, '$', '?sig=SEKRET');");

    private static final List<String> ORDINARY = List.of(
            "-- 2nd pass: aggregate by customer",
            "-- Authorization: card authorisation amounts by day",
            "-- Authorization: basic checks come first",
            "SELECT 1 FROM t WHERE kind = 'Bearer BOND' OR kind = 'Bearer 2030' OR authorization = 'Basic plan';",
            "SELECT {'pass': 'P', 'fail': 'F'}, {'exam_pass': 'Passed'}, {'authorization': 'approved'};",
            "SET hivevar:product.key=product_id;",
            "SET hivevar:service_key=taxi; SET hivevar:client_key=acme; SET hivevar:account_key=account_id;",
            "SET hivevar:key=customer_id_2024_q1_total; SET hivevar:token_limit=500; SET hivevar:secretary=ann;",
            "SELECT key, token, password_hash, sort_key, min_tokens, password, secret FROM t WHERE key = 'a' AND token = 'b' AND password = 'c';",
            "SELECT password \"Password\", secret AS \"api_key\" FROM t WHERE \"password\" = 'x' OR `secret` = 'y' OR t.\"api_key\" = 'z';",
            "SET hivevar:key=user_id; SET hivevar:password_hash=5f4dcc3b; SET hivevar:sort_key=day; SET hivevar:min_tokens=3;",
            "SET hivevar:account_key=42; SET hivevar:second_pass=2; SET hivevar:first_pass=yes; SET hivevar:pass_rate=0.5; SET hivevar:secret_table=s;",
            "SET hivevar:key=550e8400-e29b-41d4-a716-446655440000; SET hivevar:partition_key=day; SET hivevar:author=ann; SET hivevar:keyword=a;",
            "SET VARIABLE stop_token = 'the'; SET VARIABLE key = 'a'; SET VARIABLE tokenizer = 'words';",
            "SET hive.skewjoin.key=100000; SET hive.security.authorization.enabled=true; SET mapreduce.map.output.key.class=a.B;",
            "SET hadoop.security.credential.provider.path=jceks://hdfs/a.jceks; SET fs.s3a.aws.credentials.provider=a.B; SET hive.mapjoin.optimized.keys=true;",
            "SET fs.s3a.secret.key;\nSELECT 1;",
            "SET fs.s3a.secret.key=${key}; SET VARIABLE password = '${hiveconf:password}'; SET s3_secret_access_key = getenv('KEY');",
            "SET azure_storage_connection_string = 'AccountName=a;AccountKey=${k}';",
            "SET hivevar:pw=\nSELECT 1 FROM t;",
            "UPDATE users\nSET password = 'x', token = 'y', api_key = NULL WHERE key = 'z';",
            "UPDATE users u SET u.password = 'x';",
            "MERGE INTO t USING s ON t.key = s.key WHEN MATCHED THEN UPDATE SET secret = 'a';",
            "INSERT INTO t VALUES ('password', 'a') ON CONFLICT (key) DO UPDATE SET password = excluded.password;",
            "SELECT * FROM a JOIN b ON a.key=b.key AND a.api_key=b.api_key AND password=b.password;",
            "SELECT m['password'], m['key'] = 'a', map('key', 'a', 'token', 'b'), MAP {'key': 'a', 'token': 'b', 'secret': NULL}, named_struct('password', p) FROM t;",
            "SELECT if(password = '', 'none', 'some'), CASE kind WHEN 'password' THEN 'a' ELSE 'secret' END, password::varchar FROM t;",
            "SELECT 1 FROM t WHERE url LIKE '%password=%x' OR url RLIKE 'pwd=.+' OR regexp_extract(url, '[?&]token=([^&]+)', 1) = 'a';",
            "SELECT concat('password=', p), 'Forgot password: click here', 'Set password to continue', 'Bearer bonds', 'key=1,token=a', '{\"key\": \"a\"}';",
            "SELECT 'http://host:8080/a@b', 'wasb://c@a.blob.core.windows.net/x', 'mailto:a@b', 'hdfs://nn:${port}/a@b', 'https://h/?key=a';",
            "SELECT aes_decrypt(unbase64('y6Ss'), key), aes_decrypt(a, keys['pii']), aes_decrypt(a, (SELECT k FROM keys WHERE name = 'pii')), 'b';",
            "SELECT 'first line\nyour password', 'b';",
            "SELECT 'C:\\\\', password = x FROM t;",
            "CREATE TABLE t (key int PRIMARY KEY, password string COMMENT 'the password', secret struct<password:string>) TBLPROPERTIES ('key'='a', 'primary.key'='id', 'sort_key'='day', 'hbase.columns.mapping'=':key,a:b');",
            "ALTER TABLE t ALTER COLUMN password SET DEFAULT 'none yet';",
            "ATTACH '' AS p (TYPE postgres, SECRET 'mine'); ATTACH '' AS q (TYPE postgres, SECRET mine); DROP SECRET mine;",
            "CREATE SECRET mine (TYPE s3, PROVIDER credential_chain, REGION 'eu-west-1', SECRET getenv('K'));",
            "CREATE SECRET (TYPE http, EXTRA_HTTP_HEADERS MAP {'Authorization': 'Bearer ${t}'});",
            "-- key: the customer's id\n-- token: one word\n-- password: the user's, hashed\n-- set password to null where the password is old",
            "a.key = b.key;\n-- a.token = b.token\nSELECT 'if (password == old) return';",
            "-- create a row for each user identified by email",
            "-- UPDATE users\n-- SET password = 'x'\n-- WHERE password = 'y' AND a.secret=b.secret;",
            "/* it's a long note\n set password to something */ SELECT 'a\nb';");

    private static List<String> cases() throws IOException {
        return Stream.of(Files.readString(Path.of("src/test/resources/secrets.sql"))
                        .split("\n\n", -1))
                .skip(1)
                .map(String::strip)
                .toList();
    }

    private static Stream<String> stored(String text) {
        return Dialects.ALL.stream().map(dialect -> Redaction.of(text, dialect).text());
    }

    @Test
    void noSecretStaysInAnyLetterCase() throws IOException {
        assertThat(cases()).hasSize(29);
        Stream<String> respelled = cases().stream()
                .flatMap(sql -> Stream.of(
                        sql,
                        sql.toLowerCase(Locale.ROOT),
                        sql.toUpperCase(Locale.ROOT),
                        "-- " + sql.replace("\n", "\n-- "),
                        "/* " + sql + " */",
                        "SELECT 'unfinished\n;" + sql));
        assertThat(Stream.concat(respelled, MORE_SECRETS.stream())
                        .flatMap(RedactionTest::stored)
                        .filter(text -> text.toUpperCase(Locale.ROOT).contains("SEKRET")))
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "token,abc123def456abc123def456abc123de",
        "token,the",
        "pass,123456",
        "password,none",
        "secret,***",
        "password_db,LEAK22",
        "passwordprod,letmein",
        "secret_id,letmein",
        "token_github,letmein",
        "mytoken,letmein",
        "github_token,123456",
        "cluster_pass,letmein",
        "jwtkey,letmein",
        "authorization,letmein",
        "fs.azure.account.oauth2.refresh.token.acct.dfs.core.windows.net,letmein",
        "key,0123456789abcdef0123456789abcdef",
        "key,0123456789ABCDEF",
        "service_key,k3j9x0q2m8z7w1v5b6n4"
    })
    void aSettingOrVariableLosesItsSecret(String name, String value) {
        assertThat(stored("SET hivevar:" + name + "=" + value + ";"))
                .containsOnly("SET hivevar:" + name + "=(secret not saved);");
        assertThat(stored("SET VARIABLE " + name + " = '" + value + "';"))
                .containsOnly("SET VARIABLE " + name + " = '(secret not saved)';");
        assertThat(Redaction.of("", HIVE).withoutSecrets(Map.of("hivevar:" + name, value)))
                .isEmpty();
    }

    @Test
    void aSecretThatIsAShortWordIsNotHiddenInLongerWords() {
        SecretValues secrets = new SecretValues();
        Redaction.of("SET a.password=bond; SET b.password=hunter2; SET c.password=correcthorse;", HIVE)
                .addSecretsTo(secrets);
        assertThat(secrets.hide("FROM bonds, vagabond, bond_prices")).isEqualTo("FROM bonds, vagabond, bond_prices");
        assertThat(secrets.hide("t.BOND xhunter2y xcorrecthorsey"))
                .isEqualTo("t.# x#y x#y".replace("#", Redaction.REMOVED));
    }

    @Test
    void noSecretStaysWhileItIsTyped() throws IOException {
        List<String> kept = new ArrayList<>();
        // Until its @, a password in an address looks like a port, and what follows an @ like a host.
        for (String sql :
                cases().stream().filter(sql -> !sql.contains("@SEKRET@")).toList()) {
            for (int length = 1; length <= sql.length(); length++) {
                String typed = sql.substring(0, length);
                Stream.of(typed, typed + "\n\nSELECT 'later' FROM t;")
                        .flatMap(RedactionTest::stored)
                        .filter(text -> text.contains("SEK"))
                        .forEach(kept::add);
                assertThat(stored(typed + "\n\nSELECT 'later' FROM t;"))
                        .allMatch(text -> text.endsWith("\nSELECT 'later' FROM t;"));
            }
        }
        assertThat(kept).isEmpty();
    }

    @Test
    void ordinarySqlStaysAsItIs() {
        assertThat(ORDINARY.stream().flatMap(sql -> stored(sql).filter(text -> !text.equals(sql))))
                .isEmpty();
    }

    @Test
    void onlyTheSecretsGoFromAScriptThatMixesBoth() throws IOException {
        Random random = new Random(13);
        for (int round = 0; round < 20; round++) {
            List<String> parts = new ArrayList<>(cases());
            parts.addAll(ORDINARY.stream().filter(sql -> !sql.contains("${")).toList());
            Collections.shuffle(parts, random);
            assertThat(stored(String.join("\n\n", parts)))
                    .allSatisfy(text -> assertThat(text)
                            .doesNotContain("SEKRET")
                            .contains(parts.stream().filter(ORDINARY::contains).toList()));
        }
        assertThat(stored("CREATE SECRET s (KEY_ID 'a', SECRET 'b', REGION 'c'); SET x.password=d; -- e"))
                .containsOnly(
                        "CREATE SECRET s (KEY_ID 'a', SECRET '(secret not saved)', REGION 'c'); SET x.password=(secret not saved); -- e");
    }

    @Test
    void anyTextCanBeStored() {
        Random random = new Random(8);
        List<String> pieces = List.of(
                "'",
                "\"",
                "`",
                "$$",
                "--",
                "/*",
                "*/",
                "#",
                "\n",
                " ",
                ";",
                "\\",
                "=",
                ":",
                "(",
                ")",
                ",",
                "{",
                "set ",
                "pw",
                "create secret (",
                "secret ",
                "select ",
                "aes_decrypt(",
                "${a}",
                "İ",
                "!",
                "e",
                " to ",
                Redaction.REMOVED);
        for (int round = 0; round < 20_000; round++) {
            String text = random.ints(1 + random.nextInt(12), 0, pieces.size())
                    .mapToObj(pieces::get)
                    .collect(joining());
            assertThat(stored("SELECT 1;" + text)).as(text).allMatch(kept -> kept.startsWith("SELECT 1;"));
        }
    }

    @Test
    void storingAgainChangesNothing() throws IOException {
        for (SqlDialect dialect : Dialects.ALL) {
            assertThat(Stream.concat(cases().stream(), MORE_SECRETS.stream())
                            .map(sql -> Redaction.of(sql, dialect).text())
                            .filter(once -> !Redaction.of(once, dialect).text().equals(once)))
                    .isEmpty();
        }
    }

    @Test
    void aVariableIsSecretByItsNameItsUseOrItsValue() {
        Map<String, String> values = Map.of(
                "hivevar:db_pw",
                "a",
                "hivevar:k",
                "b",
                "hivevar:url",
                "mysql://u:c@h",
                "hivevar:key",
                "id",
                "hivevar:token",
                "the",
                "hivevar:password_hash",
                "5f4d",
                "hiveconf:sort_key",
                "day",
                "hivevar:min_tokens",
                "3");
        assertThat(Redaction.of("SELECT aes_decrypt(${key}, '${k}')", HIVE).withoutSecrets(values))
                .containsOnlyKeys("hivevar:key", "hivevar:password_hash", "hiveconf:sort_key", "hivevar:min_tokens");
    }

    /** In quadratic time, each of these would take hours. */
    @ParameterizedTest
    @Timeout(value = 5, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '~',
            value = {
                "10|~SELECT key, 'a' FROM t;\n~",
                "10|password",
                "10|~ ~",
                "1|set pw=",
                "1|set a=",
                "1|-- key=",
                "1|~'a\n~",
                "1|(",
                "1|a://b:",
                "1|~$a$ ~"
            })
    void aLargeScriptIsReadInLinearTime(int megabytes, String piece) {
        String script = piece.repeat(megabytes * 1_000_000 / piece.length()) + "\n;\nSET fs.s3a.secret.key=SEKRET;";
        assertThat(Redaction.of(script, HIVE).text().endsWith("key=" + Redaction.REMOVED + ";"))
                .isTrue();
    }
}
