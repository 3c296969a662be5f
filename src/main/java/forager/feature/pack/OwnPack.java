package forager.feature.pack;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import forager.core.home.PendingFile;
import forager.core.home.ScratchFolder;
import forager.core.job.BadRequest;
import forager.core.job.Consent;
import forager.core.job.Failure;
import forager.core.sql.Script;
import forager.core.sql.SqlDialect;
import forager.core.sql.TableName;
import forager.present.chart.ChartSpec;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;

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

    /** An exploration in one of the user's own packs, with its file. */
    public record Saved(Pack pack, Exploration exploration, Path file) {
        /** Its name for the command line stays as it is. */
        public void retitle(String title) throws IOException {
            String line = Matcher.quoteReplacement(comment("title", title).strip());
            PendingFile.write(
                    file,
                    Script.read(file).replaceFirst("(?m)^--\\s*title:.*$", line).getBytes(UTF_8));
        }

        /** With its last exploration goes a pack that holds nothing else. */
        public void delete() throws IOException {
            Files.delete(file);
            File explorations = requireNonNull(file.getParent()).toFile();
            if (explorations.delete()
                    && Arrays.equals(explorations.getParentFile().list(), new String[] {Pack.MANIFEST})) {
                new ScratchFolder(explorations.getParentFile().toPath()).close();
            }
        }
    }

    /** Those that the editor has saved. */
    public static List<Saved> all(Packs packs, Path packsFolder) {
        return packs.all().stream()
                .filter(pack -> pack.name().startsWith("my-"))
                .flatMap(pack -> pack.explorations().stream()
                        .map(each -> new Saved(
                                pack,
                                each,
                                packsFolder
                                        .resolve(pack.name())
                                        .resolve("explorations")
                                        .resolve(each.name() + ".hql"))))
                .filter(saved -> Files.exists(saved.file))
                .toList();
    }

    private static String comment(String key, String value) {
        return "-- " + key + ": " + value.strip().replaceAll("\\R", " ") + "\n";
    }
}
