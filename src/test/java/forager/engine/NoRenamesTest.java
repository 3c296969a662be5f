package forager.engine;

import static org.assertj.core.api.Assertions.assertThat;

import forager.core.job.Progress;
import forager.core.sql.TableName;
import forager.sandbox.Sandbox;
import forager.store.BlobPath;
import forager.store.ObjectStore;
import forager.testing.FaultProxy;
import forager.testing.Rig;
import forager.testing.Servers;
import forager.testing.Target;
import forager.testing.Targets;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** A catalog that refuses renames, as EMR's Glue does, for an analyst who may name no LOCATION. */
class NoRenamesTest {
    private final TableName table = new TableName("glue" + Rig.uniqueName(), "t");
    private Rig rig;

    private void logIn(Target target) {
        rig = new Rig(target).withoutStorage();
    }

    @AfterEach
    void close() {
        if (rig != null) {
            rig.close();
        }
    }

    private Rig.Outcome importing(Rig through, String csv, Object... options) throws IOException {
        return through.run(
                Stream.concat(Stream.of("import", through.write("a.csv", csv), "--table", table), Stream.of(options))
                        .toArray());
    }

    private void assertOnly(String... rows) {
        assertThat(rig.rowsOf(table)).containsExactly(rows);
        assertThat(rig.<List<Catalog.Entry>>inSession(
                        session -> session.catalog().tables(table.database())))
                .hasSize(1);
        Path directory = Path.of(URI.create(
                rig.inSession(session -> session.catalog().get(table)).location()));
        assertThat(directory.getParent().toFile().list()).containsExactly("t");
    }

    @Targets(Target.HIVE_3)
    void soItIsOnHive3(Target target) throws IOException {
        assertCopies(target);
    }

    @Test
    void aTableIsCreatedAndReplacedByCopying() throws IOException {
        assertCopies(Target.SECURED);
    }

    @Test
    void aTableThatHasBeenPointedAtOtherFilesIsLeftWithThem() throws IOException {
        logIn(Target.SECURED);
        importing(rig, "id,word\n1,one\n").succeeded();
        BlobPath theirs = new BlobPath(Sandbox.CONTAINER, table.database() + "/t");
        ObjectStore store = rig.workbench.storage(Sandbox.storageEntry(), "").store();
        store.write(theirs.resolve("_precious"), "x", new Progress());
        rig.sql("ALTER TABLE " + table + " SET LOCATION '"
                + Sandbox.storageEntry().addressOf(theirs) + "'");
        assertThat(importing(rig, "id,word\n2,two\n", "--replace").failed(1)).contains("Nothing was changed");
        assertThat(store.filesAt(theirs, new Progress()))
                .extracting(blob -> blob.path().lastPart())
                .containsExactly("_precious");
        assertThat(rig.<List<Catalog.Entry>>inSession(
                        session -> session.catalog().tables(table.database())))
                .extracting(Catalog.Entry::name)
                .containsExactly(table);
    }

    private void assertCopies(Target target) throws IOException {
        logIn(target);
        importing(rig, "id,word\n1,one\n").succeeded();
        assertOnly("1|one");
        importing(rig, "id,word\n2,two\n", "--replace").succeeded();
        assertOnly("2|two");
        assertThat(importing(rig, "id,word\n2,two\n").err()).contains("Nothing to do");
        importing(rig, "id,kind\n3,a\n4,b\n", "--replace", "--partition-by", "kind")
                .succeeded();
        assertOnly("3|a", "4|b");
        assertThat(importing(rig, "id,kind\n3,a\n4,b\n", "--partition-by", "kind")
                        .err())
                .contains("Nothing to do");
    }

    @Test
    void theEarlierTableComesBackIfTheCopyFails() throws IOException {
        logIn(Target.SECURED);
        importing(rig, "id,word\n1,one\n").succeeded();
        try (FaultProxy proxy = new FaultProxy(Servers.SECURED_PORT);
                Rig through = new Rig(Sandbox.urlAt(proxy.port()) + ";user=analyst").withoutStorage()) {
            proxy.once("`.`t` STORED AS ORC", FaultProxy.Simple.DROP_ANSWER);
            importing(through, "other,columns\n2,two\n", "--replace").failed(1);
        }
        assertOnly("1|one");
    }

    @Test
    void filesThatADroppedTableLeftAreNotWrittenOver() throws IOException {
        logIn(Target.SECURED);
        rig.sql(
                "CREATE DATABASE %2$s; CREATE EXTERNAL TABLE %1$s (id int) STORED AS TEXTFILE; INSERT INTO %1$s VALUES (7); DROP TABLE %1$s"
                        .formatted(table, table.database()));
        assertThat(importing(rig, "id,word\n1,one\n").failed(1)).contains("There are files in");
        assertThat(rig.sql(
                        "CREATE EXTERNAL TABLE %1$s (id int) STORED AS TEXTFILE; SELECT * FROM %1$s".formatted(table)))
                .endsWith("id\n7\n");
    }
}
