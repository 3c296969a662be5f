package forager.feature.importing;

import forager.core.job.BadRequest;
import forager.engine.Origin;
import forager.files.ReadOptions;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * @param choices by the name that a column would otherwise get
 * @param partitionBy a column, by its name in the table
 */
public record ImportRequest(
        List<Path> paths, ReadOptions options, Map<String, Choice> choices, Optional<String> partitionBy) {
    /** The type that leaves a column out. */
    public static final String SKIP = "skip";

    public static final List<String> TYPES =
            List.of("string", "bigint", "int", "double", "decimal(18,2)", "boolean", "date", "timestamp", SKIP);

    /** What the user wants of a column. An empty name or type is left to Forager. */
    public record Choice(String name, String type) {
        public static final Choice NONE = new Choice("", "");
        private static final Pattern DECIMAL = Pattern.compile("decimal\\((\\d\\d?),(\\d\\d?)\\)");

        public Choice {
            name = name.strip().toLowerCase(Locale.ROOT);
            type = type.toLowerCase(Locale.ROOT)
                    .replace(" ", "")
                    .replaceFirst("^(text|varchar)$", "string")
                    .replaceFirst("^integer$", "int");
            if (!name.matches("|\\p{L}[\\p{L}\\p{M}\\p{N}_]{0,127}")) {
                throw new BadRequest(
                        "\"" + name
                                + "\" is not a column name. Use at most 128 letters, digits and underscores, starting with a letter.");
            }
            if (!type.isEmpty() && !TYPES.contains(type) && !isDecimal(type)) {
                throw new BadRequest("There is no type " + type + ". Use one of " + String.join(", ", TYPES)
                        + ". A decimal has at most 38 digits.");
            }
        }

        private static boolean isDecimal(String type) {
            Matcher sizes = DECIMAL.matcher(type);
            return sizes.matches()
                    && Integer.parseInt(sizes.group(1)) <= 38
                    && Math.max(1, Integer.parseInt(sizes.group(2))) <= Integer.parseInt(sizes.group(1));
        }
    }

    /** All that decides the rows, besides the files' bytes. */
    Origin settings() {
        Origin settings = options.origin().with("partition-by", partitionBy.orElse(""));
        for (Map.Entry<String, Choice> choice : choices.entrySet()) {
            settings = settings.with(
                            "rename." + choice.getKey(), choice.getValue().name())
                    .with("type." + choice.getKey(), choice.getValue().type());
        }
        return settings;
    }
}
