package forager.feature.transform;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import forager.core.data.Column;
import forager.core.data.Row;
import forager.core.home.ScratchFolder;
import forager.core.job.Failure;
import forager.engine.TableWriter;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The script and {@code runner.py}, side by side in a folder of their own as in a task of the cluster. Their names are
 * new each time, because a cluster keeps added files by name.
 */
record PythonRunner(Transform transform, Path folder, String id) {
    static final String NULL = "\\N";

    static PythonRunner in(ScratchFolder scratch, Transform transform) throws IOException {
        PythonRunner runner = new PythonRunner(
                transform, Files.createDirectory(scratch.file("task")), "forager_" + TableWriter.newId());
        try (InputStream in = requireNonNull(PythonRunner.class.getResourceAsStream("runner.py"))) {
            Files.copy(in, runner.folder.resolve(runner.files().get(0)));
        }
        Files.write(runner.folder.resolve(runner.files().get(1)), Transform.bytesOf(transform.script()));
        return runner;
    }

    List<String> files() {
        return List.of(id + "_runner.py", id + "_script.py");
    }

    /**
     * No word of it but the first can have a space or a quote.
     *
     * @param layout of the input, as {@link TransformRowEncoder} gives it
     */
    List<String> command(String python, String layout) {
        List<String> command = new ArrayList<>(List.of(python, files().get(0), files().get(1), layout));
        transform.outputs().forEach(column -> command.add(column.name() + ":" + column.type()));
        return command;
    }

    /** A line that the runner printed. */
    Row read(String line) {
        String[] fields = line.split("\t", -1);
        if (!fields[0].equals(NULL)) {
            throw fault(fields[0]);
        }
        @Nullable Object[] values = new Object[fields.length - 1];
        for (int i = 0; i < values.length; i++) {
            String field = fields[i + 1];
            Column.Kind kind = transform.outputs().get(i).kind();
            values[i] = field.equals(NULL) ? null : kind == Column.Kind.TEXT ? decoded(field) : kind.parse(field);
        }
        return Row.of(values);
    }

    Failure fault(String field) {
        return new Failure(withOwnName(decoded(field)));
    }

    String withOwnName(String message) {
        return message.replaceAll(
                "(?<=\")[^\"\n]*" + Pattern.quote(files().get(1)), Matcher.quoteReplacement(transform.scriptName()));
    }

    private static String decoded(String field) {
        return new String(Base64.getDecoder().decode(field), UTF_8);
    }
}
