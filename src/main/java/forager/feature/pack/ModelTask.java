package forager.feature.pack;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A prediction to be learnt from a pack's sample.
 *
 * @param exclude columns that are left out, besides those that the sample withholds
 * @param caveats what a reader should know if a column turns out to matter, by column
 */
public record ModelTask(
        String pack,
        String name,
        String title,
        String target,
        TaskKind kind,
        List<String> exclude,
        Map<String, String> caveats) {
    static final Set<String> KEYS = Set.of("title", "target", "task", "exclude", "caveat");
    private static final Pattern KIND = Pattern.compile("binary|multiclass|regression");
    private static final Pattern CAVEAT = Pattern.compile("(\\w+):\\s*(.+)");

    static ModelTask from(PackFile file, String pack) {
        Map<String, String> caveats = new HashMap<>();
        file.all("caveat", line -> PackFile.match(CAVEAT, line, "payment_type: Cash tips are not recorded."))
                .forEach(parts -> caveats.put(parts.group(1), parts.group(2)));
        String title = file.required("title");
        String target = file.required("target");
        Matcher task = file.required("task", word -> PackFile.match(KIND, word, "binary, multiclass or regression"));
        TaskKind kind = TaskKind.valueOf(task.group().toUpperCase(Locale.ROOT));
        return new ModelTask(pack, file.name(), title, target, kind, file.list("exclude"), caveats);
    }
}
