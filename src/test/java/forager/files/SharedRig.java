package forager.files;

import static forager.engine.Dialects.DUCKDB;

import forager.core.job.Progress;
import forager.engine.Session;
import forager.testing.Rig;
import forager.testing.Target;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * One rig on Local for all the tests of a class, emptied after each. It holds Local open, because starting DuckDB and writing its
 * file out for every command takes longer than a small test's own work. So no other process can use this rig's Local.
 */
public final class SharedRig implements BeforeAllCallback, AfterEachCallback, AfterAllCallback {
    private Rig rig;
    private Session held;

    public Rig get() {
        return rig;
    }

    @Override
    public void beforeAll(ExtensionContext context) {
        rig = new Rig(Target.LOCAL);
        held = rig.warehouse().open(new Progress());
    }

    @Override
    public void afterEach(ExtensionContext context) throws IOException {
        for (String database : held.query("SELECT schema_name FROM duckdb_schemas() WHERE NOT internal")
                .firstColumn()) {
            held.execute("DROP SCHEMA " + DUCKDB.quoteIdentifier(database) + " CASCADE");
        }
        Path home = rig.workbench.home().folder();
        empty(rig.folder, home);
        empty(home, rig.workbench.home().area("local"));
    }

    private static void empty(Path folder, Path kept) throws IOException {
        try (Stream<Path> entries = Files.list(folder)) {
            for (Path entry : entries.filter(each -> !each.equals(kept)).toList()) {
                PathUtils.delete(entry);
            }
        }
    }

    @Override
    public void afterAll(ExtensionContext context) {
        held.close();
        rig.close();
    }
}
