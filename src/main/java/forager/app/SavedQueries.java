package forager.app;

import forager.core.home.Home;
import forager.core.job.BadRequest;
import forager.core.job.Consent;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** The queries that the user keeps by name, each a script in one folder. */
public record SavedQueries(Home home) {
    private static final String EXTENSION = ".hql";

    public List<Path> all() throws IOException {
        try (Stream<Path> files = Files.list(home.area("saved-queries"))) {
            return files.filter(file -> file.toString().endsWith(EXTENSION))
                    .sorted(Comparator.comparing(SavedQueries::nameOf, String.CASE_INSENSITIVE_ORDER))
                    .toList();
        }
    }

    public static String nameOf(Path file) {
        return String.valueOf(file.getFileName()).replaceFirst("\\.hql$", "");
    }

    private Path fileFor(String name) {
        if (!name.matches("[\\p{L}\\p{N}][\\p{L}\\p{N} _.,()%&+'-]{0,79}")
                || name.matches("(?i)(con|prn|aux|nul|com\\d|lpt\\d)(\\..*)?")) {
            throw new BadRequest(
                    "The name becomes a file's. Use at most 80 letters, digits, spaces and _ . , ( ) % & + ' -, starting with a letter or digit.");
        }
        return home.area("saved-queries").resolve(name + EXTENSION);
    }

    /** Asks if the name is taken. */
    public Path fileFor(String name, Consent consent) {
        Path file = fileFor(name);
        if (Files.exists(file)) {
            consent.require("There is a saved query called " + name + " already.");
        }
        return file;
    }

    public void rename(Path file, String name) throws IOException {
        Path target = fileFor(name);
        if (Files.exists(target) && !Files.isSameFile(file, target)) {
            throw new BadRequest("There is a saved query called " + name + " already.");
        }
        Files.move(file, target, StandardCopyOption.ATOMIC_MOVE);
    }
}
