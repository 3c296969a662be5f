package forager.feature.dashboard;

import forager.core.home.Digests;
import forager.core.home.Home;
import forager.core.job.BadRequest;
import forager.core.job.Consent;
import forager.core.job.Failure;
import forager.engine.TableWriter;
import forager.feature.cube.Subject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** The dashboards that the user has saved, a file each, and how each table was last looked at. */
public record DashboardStore(Home home) {
    public static final String EXTENSION = "json";

    /** @param reads empty for a file that cannot be read */
    public record Saved(Path file, String title, String reads) {}

    private Path folder() {
        return home.area("dashboards");
    }

    /** Where a dashboard that has not been saved is kept as it changes. It creates nothing. */
    public Path workingFile(String connection, Subject subject) {
        return home.folder()
                .resolve("dashboards/unsaved")
                .resolve(Digests.of(String.join("\0", connection, subject.database(), subject.table(), subject.query()))
                                .substring(0, 24)
                        + "." + EXTENSION);
    }

    public boolean isWorkingFile(Path file) {
        return file.startsWith(home.folder().resolve("dashboards/unsaved"));
    }

    /** Whether the user wrote it here, and did not get it from someone else. */
    public boolean isOwn(Path file) {
        return file.startsWith(home.folder().resolve("dashboards"));
    }

    /** The working file for a query's rows, which is made if there is none. */
    public Path begin(String connection, Subject query) throws IOException {
        Path file = workingFile(connection, query);
        if (!saved(file).reads().equals(query.name())) {
            keepWorking(file, DashboardFile.of(Dashboard.empty(query, List.of())));
        }
        return file;
    }

    public void keepWorking(Path file, DashboardFile dashboard) throws IOException {
        home.area("dashboards/unsaved");
        dashboard.write(file);
    }

    public List<Saved> all() throws IOException {
        try (Stream<Path> files = Files.list(folder())) {
            return files.filter(file -> file.toString().endsWith("." + EXTENSION))
                    .map(DashboardStore::saved)
                    .sorted(Comparator.comparing(Saved::title, String.CASE_INSENSITIVE_ORDER))
                    .toList();
        }
    }

    private static Saved saved(Path file) {
        try {
            DashboardFile read = DashboardFile.read(file);
            return new Saved(
                    file,
                    read.title().isEmpty() ? String.valueOf(file.getFileName()) : read.title(),
                    read.reads().name());
        } catch (IOException | Failure unreadable) {
            return new Saved(file, String.valueOf(file.getFileName()), "");
        }
    }

    /**
     * Saves it under its title, and returns its file.
     *
     * @param from the file that it was opened from, which is replaced without asking if it has the same title
     */
    public Path save(DashboardFile dashboard, Path from, Consent consent) throws IOException {
        String title = checked(dashboard.title());
        Optional<Path> same = all().stream()
                .filter(saved -> saved.title().equalsIgnoreCase(title))
                .map(Saved::file)
                .min(Comparator.comparing(file -> !file.equals(from)));
        if (same.isPresent() && !same.get().equals(from)) {
            consent.require("There is a dashboard called " + title + " already.");
        }
        String name =
                title.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]+", "-").replaceAll("^-|-$", "");
        Path file = same.orElseGet(
                () -> folder().resolve((name.isEmpty() ? "" : name + "-") + TableWriter.newId() + "." + EXTENSION));
        dashboard.write(file);
        return file;
    }

    public void rename(Path file, String title) throws IOException {
        if (all().stream()
                .anyMatch(saved -> saved.title().equalsIgnoreCase(title.strip())
                        && !saved.file().equals(file))) {
            throw new BadRequest("There is a dashboard called " + title.strip() + " already.");
        }
        DashboardFile.read(file).titled(checked(title)).write(file);
    }

    private static String checked(String title) {
        if (title.isBlank() || title.length() > 80) {
            throw new BadRequest("Give the dashboard a title of at most 80 characters.");
        }
        return title.strip();
    }
}
