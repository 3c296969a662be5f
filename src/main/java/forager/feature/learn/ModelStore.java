package forager.feature.learn;

import forager.core.home.Home;
import forager.core.job.Failure;
import forager.engine.TableWriter;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;

/** Every model that has been trained on this computer, until it is deleted. */
public final class ModelStore {
    private final Home home;
    private final Consumer<String> warnings;

    public ModelStore(Home home, Consumer<String> warnings) {
        this.home = home;
        this.warnings = warnings;
    }

    Path fileFor(String id) {
        return home.area("models").resolve(id + ".model");
    }

    /** The newest first. */
    public List<ModelFile> all() throws IOException {
        List<ModelFile> all = new ArrayList<>();
        try (DirectoryStream<Path> files = Files.newDirectoryStream(home.area("models"), "*.model")) {
            for (Path file : files) {
                try {
                    all.add(ModelFile.read(file));
                } catch (Failure e) {
                    warnings.accept(e.getMessage());
                }
            }
        }
        all.sort(Comparator.comparing(
                        (ModelFile model) -> Instant.parse(model.card().trained()))
                .reversed());
        return all;
    }

    /** A kept run by its id, or a file by its path. */
    public ModelFile find(String idOrPath) throws IOException {
        return ModelFile.read(
                idOrPath.matches(TableWriter.ID_PATTERN) && Files.exists(fileFor(idOrPath))
                        ? fileFor(idOrPath)
                        : Path.of(idOrPath));
    }

    public void delete(ModelFile run) throws IOException {
        Files.deleteIfExists(run.path());
    }
}
