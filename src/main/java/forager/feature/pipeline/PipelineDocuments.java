package forager.feature.pipeline;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import forager.core.job.Failure;
import forager.core.job.Quantities;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A pipeline's file, and the datasets and triggers that are with it: in that file as a list, in its folder, or in the
 * folders where Data Factory's own repositories and version 1's projects have them.
 *
 * @param unreadable why some of the other files could not be read
 */
record PipelineDocuments(DocumentNode pipeline, String name, List<DocumentNode> others, List<Failure> unreadable) {
    private static final int MAX_FILES = 2000;
    private static final Pattern DOCUMENT_FOLDER = Pattern.compile("(?i)datasets?|tables|triggers?");

    static PipelineDocuments around(Path file) throws IOException {
        List<DocumentNode> own = documentsIn(file);
        List<DocumentNode> pipelines = own.stream()
                .filter(document -> properties(document).get("activities").isPresent())
                .toList();
        if (pipelines.size() != 1) {
            throw new Failure(file
                    + (pipelines.isEmpty()
                            ? " is not a pipeline: it has no activities."
                            : " has several pipelines. Give each a file of its own."));
        }
        Path folder = requireNonNull(file.toAbsolutePath().getParent());
        List<DocumentNode> others = new ArrayList<>(own);
        List<Failure> unreadable = new ArrayList<>();
        for (Path near : foldersNear(folder)) {
            for (Path other : jsonFilesIn(near)) {
                try {
                    others.addAll(Files.isSameFile(other, file) ? List.of() : documentsIn(other));
                } catch (Failure e) {
                    unreadable.add(e);
                }
            }
        }
        DocumentNode pipeline = pipelines.get(0);
        return new PipelineDocuments(
                properties(pipeline),
                pipeline.get("name").text(String.valueOf(file.getFileName()).replaceFirst("\\.\\w+$", "")),
                others,
                unreadable);
    }

    private static Set<Path> foldersNear(Path folder) throws IOException {
        Set<Path> near = new LinkedHashSet<>(List.of(folder));
        for (Path parent : List.of(folder, requireNonNullElse(folder.getParent(), folder))) {
            if (Files.isReadable(parent)) {
                try (Stream<Path> children = Files.list(parent)) {
                    children.filter(child -> DOCUMENT_FOLDER
                                    .matcher(String.valueOf(child.getFileName()))
                                    .matches())
                            .sorted()
                            .forEach(near::add);
                }
            }
        }
        return near;
    }

    private static List<Path> jsonFilesIn(Path folder) throws IOException {
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        try (Stream<Path> files = Files.list(folder)) {
            List<Path> found = files.filter(
                            file -> file.toString().matches("(?is).*\\.json") && Files.isRegularFile(file))
                    .sorted()
                    .toList();
            if (found.size() > MAX_FILES) {
                throw new Failure(folder + " has more than " + Quantities.count(MAX_FILES, "JSON file")
                        + ". Put the pipeline and its datasets in a folder of their own.");
            }
            return found;
        }
    }

    private static List<DocumentNode> documentsIn(Path file) throws IOException {
        DocumentNode json = DocumentNode.read(file);
        return json.node().isArray() ? json.items() : List.of(json);
    }

    private static DocumentNode properties(DocumentNode document) {
        return document.get("properties").or(document).named(document.path());
    }

    Optional<DocumentNode> dataset(String wanted) {
        Stream<DocumentNode> datasets = others.stream()
                .filter(document -> document.get("name").is(wanted))
                .map(PipelineDocuments::properties)
                .filter(dataset -> dataset.get("linkedServiceName").isPresent());
        return only("datasets named " + wanted, datasets);
    }

    /** The tumbling window trigger that starts the pipeline. */
    Optional<DocumentNode> trigger() {
        Stream<DocumentNode> triggers = others.stream()
                .map(PipelineDocuments::properties)
                .filter(each -> each.get("type").is("TumblingWindowTrigger") && isThis(each.get("pipeline")));
        return only("tumbling window triggers for " + name, triggers);
    }

    /** The parameters that a trigger of another kind sets, if there is one. It has no windows. */
    Optional<DocumentNode> otherTriggersParameters() {
        Stream<DocumentNode> started = others.stream()
                .map(document -> properties(document).get("pipelines"))
                .filter(list -> list.node().isArray())
                .flatMap(list -> list.items().stream());
        return only("triggers for " + name, started.filter(this::isThis).map(each -> each.get("parameters")));
    }

    private boolean isThis(DocumentNode started) {
        return started.get("pipelineReference").get("referenceName").is(name);
    }

    private static Optional<DocumentNode> only(String what, Stream<DocumentNode> candidates) {
        List<DocumentNode> found = candidates.toList();
        if (found.stream().map(DocumentNode::node).distinct().count() > 1) {
            throw new Failure("There are several " + what + ", in "
                    + Quantities.some(found.stream().map(DocumentNode::path).toList()) + ". Move all but one away.");
        }
        return found.stream().findFirst();
    }
}
