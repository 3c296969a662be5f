package forager.core.home;

import static java.nio.charset.StandardCharsets.UTF_8;

import forager.core.job.Failure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.function.Consumer;

/**
 * A small log of what jobs did, for diagnosing a fault on a cluster that the developers cannot run. Whoever writes a line keeps
 * secrets and values out of it. Several processes may append at once.
 */
public record ActivityLog(Home home) implements Consumer<String> {
    static final long MAX_BYTES = 512 << 10;
    private static final int MAX_ENTRY = 4000;

    public Path file() {
        return home.area("log").resolve("forager.log");
    }

    private Path earlierFile() {
        return file().resolveSibling("forager.1.log");
    }

    @Override
    public void accept(String entry) {
        String line = "%s [%d] %s%n"
                .formatted(
                        Instant.now().truncatedTo(ChronoUnit.MILLIS),
                        ProcessHandle.current().pid(),
                        entry.substring(0, Math.min(entry.length(), MAX_ENTRY)));
        try {
            synchronized (ActivityLog.class) {
                Path file = file();
                if (file.toFile().length() > MAX_BYTES) {
                    Files.move(file, earlierFile(), StandardCopyOption.REPLACE_EXISTING);
                }
                Files.write(file, line.getBytes(UTF_8), StandardOpenOption.CREATE, StandardOpenOption.APPEND);
            }
        } catch (IOException | Failure unwritable) {
            // No job fails for the sake of its log.
        }
    }

    /** All that is kept, oldest first. */
    public String read() throws IOException {
        StringBuilder text = new StringBuilder();
        for (Path part : List.of(earlierFile(), file())) {
            text.append(Files.exists(part) ? new String(Files.readAllBytes(part), UTF_8) : "");
        }
        return text.toString();
    }
}
