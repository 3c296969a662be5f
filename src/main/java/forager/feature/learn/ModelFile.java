package forager.feature.learn;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import forager.core.home.PendingFile;
import forager.core.job.Failure;
import forager.feature.learn.ModelFormats.Weights;
import forager.feature.pack.TaskKind;
import java.io.EOFException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import org.jspecify.annotations.Nullable;

/**
 * A saved model: a zip of its card as JSON, and then its weights as JSON or its trees in XGBoost's own format. Nothing in it
 * names a class or runs as code.
 */
public record ModelFile(Path path, ModelCard card) {
    static final ObjectMapper JSON = new ObjectMapper();

    private static final String CARD = "model.json";
    private static final String WEIGHTS = "weights.json";
    private static final String TREES = "trees.ubj";
    private static final int MAX_PART_BYTES = 200_000_000;

    static ModelFile write(Path path, ModelCard card, Predictor predictor) throws IOException {
        try (PendingFile pending = new PendingFile(path)) {
            try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(pending.path()))) {
                zip.putNextEntry(new ZipEntry(CARD));
                zip.write(JSON.writeValueAsBytes(ModelFormats.CARD.write(card)));
                if (predictor instanceof Linear linear) {
                    zip.putNextEntry(new ZipEntry(WEIGHTS));
                    zip.write(JSON.writeValueAsBytes(Weights.FORMAT.write(new Weights(linear.scores()))));
                } else {
                    zip.putNextEntry(new ZipEntry(TREES));
                    zip.write(((Trees) predictor).save("ubj"));
                }
            }
            pending.publish();
        }
        return new ModelFile(path, card);
    }

    public static ModelFile read(Path path) throws IOException {
        try {
            if (!(JSON.readTree(part(path, CARD)) instanceof ObjectNode stored)) {
                throw damaged(path, null);
            }
            return new ModelFile(path, ModelFormats.CARD.read(stored, path));
        } catch (JacksonException e) {
            throw damaged(path, e);
        }
    }

    /** Its checksum is checked before XGBoost's native code sees it. */
    private static byte[] part(Path path, String name) throws IOException {
        if (Files.isDirectory(path)) {
            throw new Failure(path + " is a folder, not a model.");
        }
        try (ZipFile zip = new ZipFile(path.toFile(), StandardCharsets.ISO_8859_1)) {
            ZipEntry entry = zip.getEntry(name);
            if (entry == null) {
                throw damaged(path, null);
            }
            CheckedInputStream in = new CheckedInputStream(zip.getInputStream(entry), new CRC32());
            byte[] bytes = in.readNBytes(MAX_PART_BYTES);
            if (in.getChecksum().getValue() != entry.getCrc()) {
                throw damaged(path, null);
            }
            return bytes;
        } catch (ZipException | EOFException e) {
            throw damaged(path, e);
        }
    }

    private static Failure damaged(Path path, @Nullable Exception cause) {
        return new Failure(path + " is damaged, or is not a model that Forager saved. Train the model again.", cause);
    }

    /** For the caller to close. */
    Predictor open() throws IOException {
        return card.request().learner() == Learner.LINEAR ? linear() : trees();
    }

    Linear linear() throws IOException {
        try {
            JsonNode stored = JSON.readTree(part(path, WEIGHTS));
            // Release 0.1.0 wrote the bare list.
            ObjectNode fields = stored instanceof ObjectNode object
                    ? object
                    : JSON.createObjectNode().set("scores", stored);
            List<Linear.Score> scores = Weights.FORMAT.read(fields, path).scores();
            int width = card.inputs().stream().mapToInt(ModelInput::width).sum();
            int outputs = card.request().task() == TaskKind.MULTICLASS
                    ? card.classes().size()
                    : 1;
            if (scores.size() != outputs
                    || scores.stream().anyMatch(score -> score.weights().size() != width)) {
                throw damaged(path, null);
            }
            return new Linear(card.request().task(), card.inputs(), scores);
        } catch (JacksonException e) {
            throw damaged(path, e);
        }
    }

    Trees trees() throws IOException {
        return Trees.read(part(path, TREES), card.inputs(), card.targetScaling());
    }

    public void copyTo(Path target) throws IOException {
        try (PendingFile pending = new PendingFile(target)) {
            Files.copy(path, pending.path(), StandardCopyOption.REPLACE_EXISTING);
            pending.publish();
        }
    }
}
