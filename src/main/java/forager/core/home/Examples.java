package forager.core.home;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The examples that ship with Forager, as files that a user can change. */
public final class Examples {
    public static final String GREAT_CIRCLE = "great_circle.py";
    public static final String CONVERSION_PATHS = "conversion_paths.py";
    public static final String PIPELINE = "game-logs/pipeline.json";
    private static final String LOG = "game-logs/sessions/yearno=2024/monthno=05/dayno=%s/log.csv";
    private static final List<String> FILES = List.of(
            GREAT_CIRCLE,
            CONVERSION_PATHS,
            "visits.hql",
            "visits.sql",
            PIPELINE,
            "game-logs/dataset.json",
            "game-logs/minutes-played.hql",
            LOG.formatted("04"),
            LOG.formatted("05"),
            LOG.formatted("06"));

    private Examples() {}

    /** Leaves the files that are already there. Returns the folder. */
    public static Path copyTo(Path folder) throws IOException {
        for (String name : FILES) {
            if (!Files.exists(folder.resolve(name))) {
                try (InputStream in = requireNonNull(Examples.class.getResourceAsStream("/forager/examples/" + name))) {
                    PendingFile.write(folder.resolve(name), in.readAllBytes());
                }
            }
        }
        return folder;
    }
}
