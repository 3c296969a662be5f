package forager.feature.pipeline;

import static forager.engine.Dialects.HIVE;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import forager.core.home.PendingFile;
import forager.core.job.Failure;
import forager.core.sql.Redaction;
import forager.core.sql.Script;
import forager.core.sql.Variables;
import forager.store.BlobPath;
import forager.store.StorageEntry;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicInteger;

/** Makes a version 2 pipeline of a script. Data Factory reads scripts only from Blob Storage, so there are two files. */
public final class PipelineExport {
    public static final String DEFAULT_FOLDER = StorageEntry.DEFAULT_CONTAINER + "/scripts";

    private PipelineExport() {}

    public static Path scriptBeside(Path pipeline) {
        return pipeline.resolveSibling(nameOf(pipeline) + ".pipeline.hql");
    }

    private static String nameOf(Path pipeline) {
        return String.valueOf(pipeline.getFileName()).replaceFirst("\\.\\w+$", "");
    }

    /**
     * Neither file gets a secret: each becomes a SecureString parameter with no default.
     *
     * @param defaults by the variables' names with their prefix
     * @param folder where in Blob Storage the script will be
     * @return what is left for the user to do
     */
    public static String write(String typed, Map<String, String> defaults, BlobPath folder, Path file)
            throws IOException {
        String script = withVariablesForSecrets(typed);
        Redaction redaction = Redaction.of(script, HIVE);
        List<String> secure = new ArrayList<>();
        List<Script.Statement> statements = Script.split(script, HIVE);
        if (statements.isEmpty()) {
            throw new Failure("The script has no statement.");
        }
        if (statements.stream().anyMatch(statement -> statement.sql().matches("(?is)(source|!run|!connect)\\s.*"))) {
            throw new Failure(
                    "A pipeline's script cannot include other files, or connect. Take those lines out, or put the files' text in.");
        }
        String name = nameOf(file);
        String scriptName = String.valueOf(scriptBeside(file).getFileName());
        ObjectMapper json = new ObjectMapper();
        ObjectNode pipeline = json.createObjectNode().put("name", name.replaceAll("[^\\w-]", "_"));
        ObjectNode properties = pipeline.putObject("properties");
        ObjectNode activity = properties
                .putArray("activities")
                .addObject()
                .put("name", "RunScript")
                .put("type", "HDInsightHive");
        refer(activity, "linkedServiceName", "HDInsightLinkedService");
        ObjectNode details = activity.putObject("typeProperties")
                .put("scriptPath", folder.resolve(scriptName).toString());
        refer(details, "scriptLinkedService", "StorageLinkedService");
        ObjectNode defines = details.putObject("defines");
        ObjectNode parameters = properties.putObject("parameters");

        StringBuilder text = new StringBuilder();
        List<String> wanted = Variables.wantedBy(script, HIVE);
        Set<String> taken = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        for (String variable : wanted) {
            String bare = variable.substring(variable.indexOf(':') + 1);
            boolean setting = variable.startsWith("hiveconf:");
            if (setting && bare.contains(".") && !defaults.containsKey(variable)) {
                continue;
            }
            String parameter = bare.replaceAll("\\W", "_");
            while ((!setting && wanted.contains("hiveconf:" + parameter)) || !taken.add(parameter)) {
                parameter += "_";
            }
            if (!setting) {
                // Data Factory's defines are hiveconf values.
                text.append("SET " + variable + "=${hiveconf:" + parameter + "};\n");
            }
            defines.putObject(setting ? bare : parameter)
                    .put("value", "@pipeline().parameters." + parameter)
                    .put("type", "Expression");
            ObjectNode declared = parameters.putObject(parameter).put("type", "string");
            String value = defaults.get(variable);
            if (value == null ? redaction.isSecret(variable) : redaction.isSecret(variable, value)) {
                declared.put("type", "SecureString");
                secure.add(parameter);
            } else if (value != null) {
                declared.put("defaultValue", value);
            }
        }
        PendingFile.write(scriptBeside(file), text.append(script).toString().getBytes(UTF_8));
        PendingFile.write(file, json.writerWithDefaultPrettyPrinter().writeValueAsBytes(pipeline));
        return "Saved " + file + ". Upload " + scriptName + ", which is beside it, to " + folder + "."
                + (secure.isEmpty()
                        ? ""
                        : " Secrets are not saved, so give these SecureString parameters their values: "
                                + String.join(", ", secure) + ".");
    }

    private static String withVariablesForSecrets(String script) {
        String stem = "hiveconf:secret";
        while (script.contains(stem)) {
            stem += "_";
        }
        String name = stem;
        AtomicInteger number = new AtomicInteger();
        return Redaction.of(script, HIVE).textWith(() -> "${" + name + number.incrementAndGet() + "}");
    }

    private static void refer(ObjectNode owner, String property, String service) {
        owner.putObject(property).put("referenceName", service).put("type", "LinkedServiceReference");
    }
}
