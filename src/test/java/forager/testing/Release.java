package forager.testing;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.ObjectMapper;
import forager.core.sql.TableName;
import forager.engine.metastore.ExternalTables;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;

/** What release 0.1.0 stored. */
public final class Release {
    public static final Path FOLDER = Path.of("src/test/resources/release-0.1.0");

    private Release() {}

    /** Gives a rig that release's Forager folder. */
    public static Rig withHome(Rig rig) throws IOException {
        Path golden = FOLDER.resolve("home");
        try (Stream<Path> files = Files.walk(golden)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                Path copy = rig.workbench
                        .home()
                        .folder()
                        .resolve(golden.relativize(file).toString().replaceFirst("\\.gz$", ""));
                Files.createDirectories(copy.getParent());
                try (InputStream in = file.toString().endsWith(".gz")
                        ? new GZIPInputStream(Files.newInputStream(file))
                        : Files.newInputStream(file)) {
                    Files.copy(in, copy);
                }
            }
        }
        return rig;
    }

    /** Puts the mark that the release gave a Hive table on one that holds the same rows. */
    public static void markOnHive(Rig rig, String released, TableName table) throws IOException {
        Map<String, String> mark = new ObjectMapper()
                .readValue(
                        FOLDER.resolve("hive-marks.json").toFile(),
                        new TypeReference<Map<String, Map<String, String>>>() {})
                .get(released);
        mark.put("forager.table", table.toString());
        if (mark.get("forager.role").equals("COPY")) {
            mark.put("forager.source.all", rig.table("t").toString());
        }
        rig.sql("ALTER TABLE " + table + " UNSET TBLPROPERTIES IF EXISTS ('forager.data'); "
                + ExternalTables.setting(table, mark));
    }
}
