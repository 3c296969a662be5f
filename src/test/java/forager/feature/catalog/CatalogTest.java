package forager.feature.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import forager.core.data.Column;
import forager.core.job.Progress;
import forager.core.sql.SqlDialect;
import forager.engine.Partition;
import forager.engine.Session;
import forager.engine.Table;
import forager.engine.TableRemarks;
import forager.engine.TableSize;
import forager.testing.Rig;
import forager.testing.Servers;
import forager.testing.Target;
import forager.testing.Targets;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** What is known of tables without a scan. */
class CatalogTest {

    private static List<String> columnsOf(CatalogIndex index, String database) {
        return index.database(database).orElseThrow().tables().stream()
                .flatMap(table -> table.columns().stream().map(column -> table.name() + "." + column.name()))
                .toList();
    }

    @Targets({Target.LOCAL, Target.HIVE_4, Target.HIVE_3, Target.SPARK})
    void theColumnsOfADatabaseAreListedAtOnceAndGeneratedSqlRuns(Target target) {
        try (Rig rig = new Rig(target)) {
            SqlDialect dialect = rig.inSession(Session::dialect);
            rig.sql(
                    "CREATE SCHEMA DB; CREATE TABLE DB.%s (%s int, note string); CREATE VIEW DB.notes AS SELECT note FROM DB.%1$s"
                            .formatted(dialect.quoteIdentifier("order"), dialect.quoteIdentifier("from")));
            assertThat(rig.inSession(session -> session.catalog().columns(rig.database))
                            .entrySet())
                    .map(table -> table.getKey() + ": " + Column.listed(table.getValue()))
                    .containsExactlyInAnyOrder("order: from, note", "notes: note");
            Table table = rig.inSession(session -> session.catalog().get(rig.table("order")));
            GeneratedSql sql = new GeneratedSql(dialect);
            Column reserved = table.columns().get(0);
            assertThat(rig.sql(sql.columns(table))).isEqualTo("from,note\n");
            assertThat(rig.sql(sql.commonValues(table.name(), reserved))).isEqualTo("from,row_count\n");
            assertThat(rig.sql(sql.summary(table.name(), reserved))).endsWith("highest\n0,0,0,,\n");
            assertThat(sql.rows(rig.table("notes")))
                    .isEqualTo("SELECT *\nFROM " + rig.database + ".notes\nLIMIT 1000;\n");
        }
    }

    @Test
    void theIndexIsKeptAndFollowsChanges() {
        try (Rig rig = new Rig(Target.LOCAL)) {
            rig.sql("CREATE SCHEMA DB; CREATE TABLE DB.a (x int); CREATE SCHEMA gone");
            CatalogIndexer indexer = rig.workbench.indexer(Optional.empty());
            indexer.update(false, new Progress(), soFar -> {});
            rig.sql("ALTER TABLE DB.a ADD COLUMN y int; DROP SCHEMA gone");
            assertThat(columnsOf(indexer.remembered(), rig.database)).containsExactly("a.x");
            CatalogIndex unchangedTables = indexer.update(false, new Progress(), soFar -> {});
            assertThat(columnsOf(unchangedTables, rig.database)).containsExactly("a.x");
            assertThat(unchangedTables.database("gone")).isEmpty();
            assertThat(columnsOf(indexer.update(true, new Progress(), soFar -> {}), rig.database))
                    .containsExactly("a.x", "a.y");
            rig.sql("CREATE TABLE DB.b (z int)");
            assertThat(columnsOf(indexer.update(false, new Progress(), soFar -> {}), rig.database))
                    .containsExactly("a.x", "a.y", "b.z");
        }
    }

    @Test
    void aTableThatTheUserMayNotReadHidesNoOthersColumnsAndShowsNoneOfItsOwn() {
        try (Rig admin = new Rig(Servers.secured());
                Rig analyst = new Rig(Servers.secured() + ";user=analyst")) {
            admin.sql(
                    "CREATE DATABASE DB; CREATE TABLE DB.open (seen int) PARTITIONED BY (day_key int); CREATE TABLE DB.closed (salary int); GRANT SELECT ON DB.open TO USER analyst");
            Map<String, List<Column>> columns =
                    analyst.inSession(session -> session.catalog().columns(admin.database));
            assertThat(columns.get("open")).extracting(Column::name).containsExactly("seen", "day_key");
            assertThat(columns.getOrDefault("closed", List.of())).isEmpty();
            TableSize size = analyst.inSession(session -> session.catalog()
                    .sizes(session.catalog().get(admin.table("open")), List.of(Partition.WHOLE))
                    .get(0));
            assertThat(size.rows()).isEmpty();
        }
    }

    @Targets({Target.HIVE_4, Target.HIVE_3, Target.SPARK})
    void aClustersTableHasItsCommentsOwnerAndSizesWithoutAScan(Target target) {
        try (Rig rig = new Rig(target)) {
            rig.sql(
                    "CREATE DATABASE DB; CREATE TABLE DB.t (id int COMMENT 'The key', n int) COMMENT 'Orders in € \"net\"' PARTITIONED BY (m int COMMENT 'Month') STORED AS TEXTFILE;"
                            + " INSERT INTO DB.t PARTITION (m=1) VALUES (1, 1), (2, 2); ANALYZE TABLE DB.t PARTITION (m=1) COMPUTE STATISTICS; ALTER TABLE DB.t ADD PARTITION (m=2)");
            Table table = rig.inSession(session -> session.catalog().get(rig.table("t")));
            TableRemarks remarks = rig.inSession(session -> session.catalog().remarks(table));
            assertThat(remarks.owner()).isNotEmpty();
            assertThat(remarks.comment()).isEqualTo("Orders in € \"net\"");
            assertThat(remarks.columnComments()).isEqualTo(Map.of("id", "The key", "m", "Month"));
            List<TableSize> sizes = rig.inSession(
                    session -> session.catalog().sizes(table, session.catalog().partitions(table)));
            assertThat(sizes.get(0).rows()).contains(new TableSize.Rows(2, TableSize.Basis.STATISTICS));
            assertThat(sizes.get(0).bytes()).hasValue("1,1\n2,2\n".length());
            assertThat(sizes.get(0).changed()).isPresent();
            assertThat(sizes.get(1).rows()).isEmpty();
            TableSize whole = rig.inSession(session -> session.catalog().sizes(table, List.of(Partition.WHOLE)))
                    .get(0);
            assertThat(whole.listed())
                    .as("Spark's listing would miss a partition that lies elsewhere")
                    .isEqualTo(target != Target.SPARK);
            assertThat(whole.bytes().orElse(8)).isEqualTo(8);
        }
    }

    @Test
    void statisticsOfOtherFilesAreMarkedAsOutOfDate() throws IOException {
        try (Rig rig = new Rig(Target.HIVE_4)) {
            rig.sql("CREATE DATABASE DB; CREATE TABLE DB.t STORED AS TEXTFILE AS SELECT 1 AS id");
            Table table = rig.inSession(session -> session.catalog().get(rig.table("t")));
            Files.writeString(Path.of(URI.create(table.location())).resolve("more"), "2\n");
            TableSize size = rig.inSession(session -> session.catalog().sizes(table, List.of(Partition.WHOLE)))
                    .get(0);
            assertThat(size.rows()).contains(new TableSize.Rows(1, TableSize.Basis.OLD_STATISTICS));
            assertThat(size.files()).hasValue(2);
        }
    }
}
