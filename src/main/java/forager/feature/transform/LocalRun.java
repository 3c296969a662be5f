package forager.feature.transform;

import static java.nio.charset.StandardCharsets.UTF_8;

import forager.core.data.Column;
import forager.core.data.Row;
import forager.core.data.RowSink;
import forager.core.data.RowSource;
import forager.core.home.ScratchFolder;
import forager.core.job.Failure;
import forager.core.job.Progress;
import forager.core.job.Quantities;
import forager.core.job.StreamCopier;
import forager.core.job.Threads;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;

/** One run of a script on this computer. Rows go in and out through files, so neither side can block the other. */
final class LocalRun {
    private static final long SPARE_DISK = 500_000_000;

    /** @param bytes of the runner's output */
    record Limits(Optional<Duration> time, long bytes) {}

    private final ScratchFolder scratch;
    private final PythonRunner runner;
    private final Progress progress;

    LocalRun(ScratchFolder scratch, Transform transform, Progress progress) throws IOException {
        this.scratch = scratch;
        this.runner = PythonRunner.in(scratch, transform);
        this.progress = progress;
    }

    Limits freeDisk() throws IOException {
        return new Limits(
                Optional.empty(),
                Math.max(SPARE_DISK / 10, Files.getFileStore(scratch.folder()).getUsableSpace() - SPARE_DISK));
    }

    void feed(RowSource rows) throws IOException {
        try (Writer out = Files.newBufferedWriter(scratch.file("in"))) {
            rows.sendTo(new RowSink() {
                private TransformRowEncoder encoder = new TransformRowEncoder(List.of());

                @Override
                public void start(List<Column> columns) {
                    encoder = new TransformRowEncoder(columns);
                }

                @Override
                public boolean accept(Row row) throws IOException {
                    out.append(encoder.line(row)).append('\n');
                    return true;
                }
            });
        }
    }

    String fed() throws IOException {
        return Files.readString(scratch.file("in"));
    }

    /** Returns the end of what the script printed to stderr. Like Hive, it starts no script for no rows. */
    String run(Limits limits) throws IOException {
        progress.step("Running " + runner.transform().scriptName(), 0.7);
        Path errors = scratch.file("errors");
        long size = Files.size(scratch.file("in"));
        Files.createFile(scratch.file("out"));
        if (size == 0) {
            return "";
        }
        Process process = start(errors);
        try {
            Threads.onePerTask("feed").execute(() -> copyInput(process, (double) size));
            watch(process, limits);
        } finally {
            List<ProcessHandle> children = process.descendants().toList();
            process.toHandle().destroyForcibly();
            children.forEach(ProcessHandle::destroyForcibly);
        }
        String printed = runner.withOwnName(new String(Files.readAllBytes(errors), UTF_8))
                .strip();
        if (process.exitValue() != 0) {
            throw new Failure(runner.transform().python()
                    + " could not run the script. It must be Python 3.5 or later.\n" + printed);
        }
        return printed;
    }

    private Process start(Path errors) {
        Path python = Path.of(runner.transform().python());
        ProcessBuilder builder = new ProcessBuilder(runner.command(
                        (python.getParent() == null ? python : python.toAbsolutePath()).toString(),
                        TransformRowEncoder.READY))
                .directory(runner.folder().toFile())
                .redirectOutput(scratch.file("out").toFile())
                .redirectError(errors.toFile());
        // Forager's secrets are not the script's, and a traceback could show them.
        builder.environment()
                .keySet()
                .removeIf(name -> name.startsWith("FORAGER_") || name.startsWith("AZURE_STORAGE_"));
        try {
            return builder.start();
        } catch (IOException e) {
            throw new Failure(
                    "There is no " + runner.transform().python()
                            + " to run on this computer. Install Python 3, or give its path.",
                    e);
        }
    }

    private void copyInput(Process process, double size) {
        try (InputStream in = Files.newInputStream(scratch.file("in"));
                OutputStream out = process.getOutputStream()) {
            StreamCopier.copy(in, out, progress, done -> done / size);
        } catch (IOException | CancellationException stopped) {
            // The runner reads to the end, unless it has been killed.
        }
    }

    private void watch(Process process, Limits limits) throws IOException {
        Instant started = Instant.now();
        do {
            progress.sleep(Duration.ofMillis(20));
            if (Files.size(scratch.file("out")) > limits.bytes()) {
                throw new Failure("The script was stopped: it had printed more than " + Quantities.bytes(limits.bytes())
                        + ". Look for a loop that never ends.");
            }
            if (limits.time()
                    .filter(time -> started.plus(time).isBefore(Instant.now()))
                    .isPresent()) {
                throw new Failure("The script was stopped: it had not ended after "
                        + Quantities.time(limits.time().get()) + ". It must end when its input does.");
            }
        } while (process.isAlive());
        // After a cancel the script may have seen an early end of its input.
        progress.checkCancelled();
    }

    /** Fails at the script's fault, if it had one, even if the sink has had enough. */
    void sendTo(RowSink sink) throws IOException {
        sink.start(runner.transform().outputs());
        try (BufferedReader in = Files.newBufferedReader(scratch.file("out"))) {
            boolean wanted = true;
            for (String line = in.readLine(); line != null; line = in.readLine()) {
                progress.checkCancelled();
                Row row = runner.read(line);
                wanted = wanted && sink.accept(row);
            }
        }
    }
}
