package forager.feature.pipeline;

import forager.core.home.Home;
import forager.core.home.NamedLock;
import forager.core.home.ScratchFolder;
import forager.core.job.Progress;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/**
 * The states that 0.1.0 wrote. Their folders are named by a digest of the pipeline and all its values, and say no more. So a
 * folder can be moved to its present place only by a run with the same values, and until then it may be any pipeline's.
 */
record VersionOneStates(Home home, PipelinePlan plan) {
    private static final Pattern FOLDER = Pattern.compile("[0-9a-f]{20}");
    private static final String MIGRATED = ".migrated";

    /** Of two records of one slice, made with different passwords, the later in this list counts. */
    private static final List<SliceState.Status> WEIGHT = List.of(
            SliceState.Status.WAITING, SliceState.Status.FAILED, SliceState.Status.UNSURE, SliceState.Status.DONE);

    /** The folders that no run has moved yet. Their records are migrated, so that none keeps a secret for lack of a reader. */
    List<Path> unclaimed() throws IOException {
        List<Path> folders = SliceFile.childrenOf(home.area("pipelines")).stream()
                .filter(folder ->
                        FOLDER.matcher(String.valueOf(folder.getFileName())).matches())
                .toList();
        for (Path folder : folders) {
            if (!Files.exists(folder.resolve(MIGRATED))) {
                try (NamedLock unused = lock()) {
                    migrate(folder);
                }
            }
        }
        return folders;
    }

    private static void migrate(Path folder) throws IOException {
        List<SliceFile> files = SliceFile.allIn(folder);
        if (files.isEmpty()) {
            // 0.1.0's window made one for each letter of a password as it was typed.
            new ScratchFolder(folder).close();
            return;
        }
        for (SliceFile file : files) {
            file.write(file.read().interrupted());
        }
        Files.write(folder.resolve(MIGRATED), new byte[0]);
    }

    boolean hasOwn(String cluster) {
        return Files.exists(own(cluster));
    }

    private Path own(String cluster) {
        return home.area("pipelines").resolve(plan.versionOneFolder(cluster));
    }

    /** Moves the plan's own states, and takes its secure values out of them. The caller holds the pipeline's lock. */
    void moveOwn(String cluster, Path target) throws IOException {
        try (NamedLock unused = lock()) {
            for (SliceFile old : SliceFile.allIn(own(cluster))) {
                Activity activity = plan.pipeline().activities().stream()
                        .filter(old::isOf)
                        .findFirst()
                        .orElse(plan.pipeline().activities().get(0));
                SliceState state = old.read().interrupted().hiding(plan.secretsOf(new Slice(activity, old.window())));
                SliceFile moved = new SliceFile(target, old.activity(), old.window());
                SliceState present = moved.read().interrupted();
                if (!present.halts()
                        && (state.halts() || WEIGHT.indexOf(state.status()) > WEIGHT.indexOf(present.status()))) {
                    moved.write(state);
                }
            }
            new ScratchFolder(own(cluster)).close();
        }
    }

    private NamedLock lock() throws IOException {
        return NamedLock.await(home, "pipelines-version-1", "the upgrade of the slices' states", new Progress());
    }
}
