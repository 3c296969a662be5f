package forager.core.sql;

import static forager.engine.Dialects.DUCKDB;
import static forager.engine.Dialects.HIVE;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SqlStatementTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '^', textBlock = """
            hive  | SELECT 'insert into' AS `update` FROM t            | READ query
            hive  | /* create */ (SELECT 1)                            | READ query
            hive  | SELECT ${env:ANYTHING}                             | WRITE query
            hive  | FROM t INSERT INTO u SELECT *                      | WRITE query adds
            hive  | INSERT /* soon */ INTO t VALUES (1)                | WRITE no-rows adds
            hive  | INSERT OVERWRITE TABLE t SELECT 1                  | WRITE no-rows
            hive  | LOAD DATA INPATH 'overwrite' INTO TABLE t          | WRITE no-rows adds
            hive  | LOAD DATA INPATH 'a' OVERWRITE INTO TABLE t        | WRITE no-rows
            hive  | set hivevar:a=1                                    | SETTING no-rows
            hive  | SET hivevar:a                                      | SETTING
            hive  | SET system:a=1                                     | WRITE no-rows
            hive  | USE sales                                          | SETTING no-rows database
            hive  | CREATE TEMPORARY TABLE t (a int)                   | TEMPORARY no-rows temporary
            hive  | EXPLAIN ANALYZE SELECT 1                           | WRITE
            local | INSERT OR REPLACE INTO t VALUES (1) RETURNING a    | WRITE adds
            local | INSERT INTO t VALUES ('returning')                 | WRITE no-rows adds
            local | SELECT $$; delete$$                                | READ query
            local | WITH a$b$ AS (SELECT 1) INSERT INTO t SELECT 1      | WRITE query adds
            local | EXECUTE prepared(1)                                | WRITE query
            local | create or replace temp view v AS SELECT 1          | WRITE no-rows temporary
            local | CREATE TABLE temperatures (a int)                  | WRITE no-rows
            local | RESET search_path                                  | SETTING database
            local | START TRANSACTION                                  | WRITE begins
            local | /* done */ COMMIT                                  | WRITE no-rows ends
            """)
    void aStatementIsClassifiedByItsTokens(String dialect, String sql, String expected) {
        SqlStatement statement = SqlStatement.of(sql, dialect.equals("hive") ? HIVE : DUCKDB);
        String found = statement.kind()
                + (statement.isQuery() ? " query" : "")
                + (statement.cannotGiveRows() ? " no-rows" : "")
                + (statement.addsRows() ? " adds" : "")
                + (statement.changesDatabase() ? " database" : "")
                + (statement.createsTemporary() ? " temporary" : "")
                + (statement.beginsTransaction() ? " begins" : "")
                + (statement.endsTransaction() ? " ends" : "");
        assertThat(found).isEqualTo(expected);
    }

    @Test
    void aVariablesNameIsReadWithOrWithoutQuotes() {
        assertThat(SqlStatement.of("SET VARIABLE \"my day\" = today()", DUCKDB).assignedVariable())
                .contains("my day");
        assertThat(SqlStatement.of("set variable n=1", DUCKDB).assignedVariable())
                .contains("n");
        assertThat(SqlStatement.of("SET threads = 1", DUCKDB).assignedVariable())
                .isEmpty();
    }
}
