package forager.feature.pack;

import static java.nio.charset.StandardCharsets.UTF_8;

import forager.core.home.PendingFile;
import forager.core.job.BadRequest;
import forager.core.job.Consent;
import forager.core.job.Failure;
import forager.core.sql.SqlDialect;
import forager.core.sql.TableName;
import forager.present.chart.ChartSpec;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** The pack into which the editor saves explorations: one for each database, in the user's folder of packs. */
public record OwnPack(Path packsFolder, String database) {
    public OwnPack {
        database = TableName.plainName("database", database);
    }

    public String name() {
        return "my-" + database;
    }

    /** Returns the exploration's name. The pack reads afterwards, or it is left as it was. */
    public String save(
            String title,
            String question,
            SqlDialect dialect,
            String query,
            ChartSpec chart,
            Fragments common,
            Consent consent)
            throws IOException {
        String name = title.toLowerCase(Locale.ROOT)
                .replaceAll("[^\\p{L}\\p{N}]+", "-")
                .replaceAll("^-|-$", "");
        if (name.isEmpty() || name.length() > 80) {
            throw new BadRequest(
                    "Give the exploration a title of at most 80 characters, with a letter or digit in it.");
        }
        Path folder = packsFolder.resolve(name());
        Path file = folder.resolve("explorations").resolve(name + ".hql");
        String text = comment("title", title) + (question.isBlank() ? "" : comment("question", question))
                + comment("only", dialect.packName()) + comment("use", Parameter.DATABASE)
                + comment("chart", chart.toString()) + query.strip() + "\n";
        String manifest = comment("title", "My explorations in " + database)
                + comment("param", "database database = " + database);
        Signature signature = Signature.EMPTY.extendedBy(PackFile.parse(folder, manifest, Pack.KEYS));
        try {
            Exploration read =
                    Exploration.from(PackFile.parse(file, text, Exploration.KEYS), name(), signature, common, Map.of());
            if (!read.chart().equals(Optional.of(chart))) {
                throw new Failure("Give the chart's columns plain names with AS.");
            }
        } catch (Failure e) {
            throw new Failure("This query cannot be saved as an exploration. " + e.getMessage(), e);
        }
        if (Files.exists(file)) {
            consent.require("The pack " + name() + " already has the exploration " + name + ".");
        }
        PendingFile.write(file, text.getBytes(UTF_8));
        if (!Files.exists(folder.resolve(Pack.MANIFEST))) {
            PendingFile.write(folder.resolve(Pack.MANIFEST), manifest.getBytes(UTF_8));
        }
        return name;
    }

    private static String comment(String key, String value) {
        return "-- " + key + ": " + value.strip().replaceAll("\\R", " ") + "\n";
    }
}
