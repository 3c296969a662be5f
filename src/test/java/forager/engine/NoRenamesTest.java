package forager.engine;

import static org.assertj.core.api.Assertions.assertThat;

import forager.core.sql.TableName;
import forager.sandbox.Sandbox;
import forager.testing.FaultProxy;
import forager.testing.Rig;
import forager.testing.Servers;
import forager.testing.Target;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A catalog that refuses renames, as EMR's Glue does, for an analyst who may name no LOCATION. */
class NoRenamesTest {
    private final TableName table = new TableName("glue" + Rig.uniqueName(), "t");
    private Rig rig;

    @BeforeEach
    void logIn() {
        rig = new Rig(Target.SECURED).withoutStorage();
    }

    @AfterEach
    void close() {
        rig.close();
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

    @Test
    void aTableIsCreatedAndReplacedByCopying() throws IOException {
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
        rig.sql(
                "CREATE DATABASE %2$s; CREATE EXTERNAL TABLE %1$s (id int) STORED AS TEXTFILE; INSERT INTO %1$s VALUES (7); DROP TABLE %1$s"
                        .formatted(table, table.database()));
        assertThat(importing(rig, "id,word\n1,one\n").failed(1)).contains("There are files in");
        assertThat(rig.sql(
                        "CREATE EXTERNAL TABLE %1$s (id int) STORED AS TEXTFILE; SELECT * FROM %1$s".formatted(table)))
                .endsWith("id\n7\n");
    }
}
