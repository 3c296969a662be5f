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
public record ModelStore(Home home, Consumer<String> warnings) {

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
        all.sort(Comparator.comparing(model -> Instant.parse(model.card().trained()), Comparator.reverseOrder()));
        return all;
    }

    /** A stored model by its id, or a file by its path. */
    public ModelFile find(String idOrPath) throws IOException {
        boolean isId = idOrPath.matches(TableWriter.ID_PATTERN) && Files.exists(fileFor(idOrPath));
        return ModelFile.read(isId ? fileFor(idOrPath) : Path.of(idOrPath));
    }

    public void delete(ModelFile model) throws IOException {
        Files.deleteIfExists(model.path());
    }
}
