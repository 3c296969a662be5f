package forager.feature.pack;

import static java.util.stream.Collectors.joining;

import forager.core.job.BadRequest;
import forager.core.sql.SqlDialect;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** @param overview the explorations that are shown together */
public record Pack(
        String name,
        String title,
        String description,
        Signature signature,
        List<Exploration> explorations,
        List<Exploration> overview,
        List<RawTable> tables,
        Optional<SampleRecipe> sample,
        List<ModelTask> tasks,
        Path folder) {
    static final String MANIFEST = "pack.hql";
    static final String FRAGMENTS = "fragments.hql";

    static final Set<String> KEYS = Set.of("title", "description", "param", "range", "overview");

    static Pack read(Path folder, Fragments common) throws IOException {
        String name = String.valueOf(folder.getFileName());
        PackFile manifest = PackFile.read(folder.resolve(MANIFEST), KEYS, Function.identity());
        Signature signature = PackFile.read(manifest.path(), KEYS, Pack::sharedParameters);
        Fragments fragments = common.with(folder.resolve(FRAGMENTS));

        Map<String, SummaryDefinition> summaries = new HashMap<>();
        for (Path file : filesIn(folder.resolve("summaries"))) {
            SummaryDefinition summary = PackFile.read(
                    file, SummaryDefinition.KEYS, read -> SummaryDefinition.from(read, signature, fragments));
            summaries.put(summary.name(), summary);
        }
        List<Exploration> all = new ArrayList<>();
        List<PackFile> declarations = new ArrayList<>();
        for (Path file : filesIn(folder.resolve("explorations"))) {
            all.add(PackFile.read(file, Exploration.KEYS, read -> {
                declarations.add(read);
                return Exploration.from(read, name, signature, fragments, summaries);
            }));
        }
        List<RawTable> tables = new ArrayList<>();
        for (Path file : filesIn(folder.resolve("tables"))) {
            tables.add(PackFile.read(file, RawTable.KEYS, RawTable::from));
        }
        List<ModelTask> tasks = new ArrayList<>();
        for (Path file : filesIn(folder.resolve("tasks"))) {
            tasks.add(PackFile.read(file, ModelTask.KEYS, read -> ModelTask.from(read, name)));
        }
        tasks.sort(Comparator.comparing(ModelTask::kind));
        Path sampleFile = folder.resolve("sample.hql");
        Optional<SampleRecipe> sample = Files.exists(sampleFile)
                ? Optional.of(PackFile.read(
                        sampleFile, SampleRecipe.KEYS, read -> SampleRecipe.from(read, signature, fragments)))
                : Optional.empty();

        declarations.forEach(declaration -> declaration.all("detail", detail -> find(name, all, detail)));
        List<Exploration> listed = manifest.list("overview", entry -> find(/* pack= */ name, all, entry));
        List<Exploration> overview = listed.isEmpty() ? all : listed;
        String title = manifest.optional("title").orElse(name);
        String description = manifest.optional("description").orElse("");
        List<Exploration> ordered =
                Stream.concat(overview.stream(), all.stream()).distinct().toList();
        return new Pack(name, title, description, signature, ordered, overview, tables, sample, tasks, folder);
    }

    private static Signature sharedParameters(PackFile manifest) {
        Signature signature = Signature.EMPTY.extendedBy(manifest);
        if (!signature.has(Parameter.DATABASE)
                || signature.get(Parameter.DATABASE).type() != Parameter.Type.DATABASE) {
            throw manifest.lacks("-- param: database database = sales");
        }
        return signature;
    }

    private static List<Path> filesIn(Path folder) throws IOException {
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        try (Stream<Path> files = Files.list(folder)) {
            return files.filter(file -> String.valueOf(file.getFileName()).matches("[^.].*\\.hql"))
                    .sorted()
                    .toList();
        }
    }

    private static Exploration find(String pack, List<Exploration> explorations, String name) {
        return explorations.stream()
                .filter(exploration -> exploration.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new BadRequest("The pack " + pack + " has no exploration " + name + ". It has "
                        + explorations.stream().map(Exploration::name).collect(joining(", ")) + "."));
    }

    /** What its raw files are called, in words. */
    public String fileNames() {
        return tables.stream().map(table -> table.files().toString()).collect(joining(" or "));
    }

    public String defaultDatabase() {
        return signature.get(Parameter.DATABASE).defaultValue();
    }

    public Exploration exploration(String explorationName) {
        return find(name, explorations, explorationName);
    }

    public ModelTask task(String taskName) {
        return tasks.stream()
                .filter(task -> task.name().equals(taskName))
                .findFirst()
                .orElseThrow(() -> new BadRequest("The pack " + name + " has no task " + taskName + ". It has "
                        + (tasks.isEmpty()
                                ? "none"
                                : tasks.stream().map(ModelTask::name).collect(joining(", "))) + "."));
    }

    public List<Exploration> overviewFor(SqlDialect dialect) {
        return overview.stream()
                .filter(exploration -> exploration.warehouses().contains(dialect))
                .toList();
    }

    public Signature overviewSignature() {
        return Signature.union(
                Stream.concat(Stream.of(signature), overview.stream().map(Exploration::signature))
                        .toList());
    }

    public SampleRecipe sampleRecipe() {
        return sample.orElseThrow(
                () -> new BadRequest("The pack " + name + " has no sample.hql. Downsample one of its tables instead."));
    }
}
