package forager.feature.transform;

import static java.nio.charset.StandardCharsets.UTF_8;

import forager.core.data.Column;
import forager.core.job.BadRequest;
import forager.core.sql.Script;
import forager.core.sql.TableName;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What the user asks for.
 *
 * @param source DB.TABLE, or a query
 * @param inputs the columns that the script is fed, in order; empty for all
 * @param python the command that runs Python 3 on this computer
 * @param clusterPython the same on the cluster's nodes
 */
public record Transform(
        String source, List<String> inputs, Path script, List<Column> outputs, String python, String clusterPython) {
    public static final String CLUSTER_PYTHON = "python3";
    public static final String PYTHON = System.getProperty("os.name").startsWith("Windows") ? "python" : CLUSTER_PYTHON;
    /** The column in which the runner reports a fault. */
    static final String FAULT = "forager_fault";

    private static final Pattern TYPE = Pattern.compile(
            "string|tinyint|smallint|int|bigint|float|double|boolean|date|timestamp|decimal\\((\\d\\d?),(\\d\\d?)\\)");

    /** The columns that a script names in its {@code # input:} and {@code # output:} comments, or empty texts. */
    public record Declared(String inputs, String outputs) {
        public static Declared in(Path script) throws IOException {
            String text = new String(bytesOf(script), UTF_8);
            return new Declared(comment(text, "input"), comment(text, "output"));
        }

        private static String comment(String text, String key) {
            Matcher found = Pattern.compile("(?im)^\uFEFF?# *" + key + ":(.*)").matcher(text);
            return found.find() ? found.group(1).strip() : "";
        }
    }

    /** Checks what a user typed. */
    public static Transform of(
            String source, String inputs, Path script, String outputs, String python, String clusterPython) {
        if (source.isBlank()) {
            throw new BadRequest("Name a table, as DATABASE.TABLE, or give a query.");
        }
        if (!clusterPython.strip().matches("[\\w./-]+")) {
            throw new BadRequest(
                    "Python on the cluster is one command or path with no spaces, such as " + CLUSTER_PYTHON + ".");
        }
        return new Transform(
                source.strip(),
                Stream.of(inputs.split(",", -1))
                        .map(String::strip)
                        .filter(name -> !name.isEmpty())
                        .toList(),
                script,
                outputs(outputs),
                python.isBlank() ? PYTHON : python.strip(),
                clusterPython.strip());
    }

    private static List<Column> outputs(String typed) {
        List<Column> columns = Stream.of(typed.split(",(?![\\d ]*\\))", -1))
                .filter(each -> !each.isBlank())
                .map(Transform::output)
                .toList();
        if (columns.isEmpty()) {
            throw new BadRequest("Name the columns that the script prints, such as: id bigint, miles double.");
        }
        Set<String> names = new HashSet<>(Set.of(FAULT));
        for (Column column : columns) {
            if (!names.add(column.name())) {
                throw new BadRequest("The name " + column.name() + " is taken. Give each output column its own.");
            }
        }
        return columns;
    }

    private static Column output(String typed) {
        List<String> parts = List.of(typed.strip().split("\\s+", 2));
        String type = parts.size() == 1
                ? "string"
                : parts.get(1)
                        .toLowerCase(Locale.ROOT)
                        .replaceAll("\\s", "")
                        .replaceFirst("^(varchar|text)$", "string")
                        .replaceFirst("^integer$", "int");
        Matcher known = TYPE.matcher(type);
        if (!known.matches()
                || (known.group(1) != null
                        && !isDecimal(Integer.parseInt(known.group(1)), Integer.parseInt(known.group(2))))) {
            throw new BadRequest(
                    "The output column " + parts.get(0) + " cannot be of the type " + type
                            + ". Use string, int, bigint, double, decimal(12,2), boolean, date or timestamp. Print a nested value as text.");
        }
        return new Column(TableName.plainName("column", parts.get(0)), type);
    }

    private static boolean isDecimal(int digits, int scale) {
        return digits >= 1 && digits <= 38 && scale <= digits;
    }

    static byte[] bytesOf(Path script) throws IOException {
        Script.requireSmall(script, Files.size(script));
        return Files.readAllBytes(script);
    }

    public String scriptName() {
        return String.valueOf(script.getFileName());
    }
}
