package forager.ui.result;

import forager.core.data.Column;
import forager.core.job.Failure;
import forager.present.chart.ChartSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** The charts that the user has chosen in one tab. A result is drawn as the latest of them whose columns it has. */
public final class ChartChoice {
    private static final int KEPT = 30;
    /** Any other name is an expression, which may quote a secret. */
    private static final Pattern STORABLE_COLUMN =
            Pattern.compile("[^'(]*|\\w+\\((DISTINCT )?[\\w.*]*\\)|[^'(]* \\([^'(,]*\\)");

    /** The latest first. */
    private final List<ChartSpec> chosen = new ArrayList<>();

    private final Consumer<List<String>> store;

    /** Lasts only as long as its tab. */
    public ChartChoice() {
        this(List.of(), lines -> {});
    }

    /** @param stored what was last given to the store */
    public ChartChoice(List<String> stored, Consumer<List<String>> store) {
        this.store = store;
        for (String line : stored) {
            try {
                chosen.add(ChartSpec.parse(line));
            } catch (Failure unreadable) {
                // The result gets a guessed chart, as if none had been chosen.
            }
        }
    }

    void remember(ChartSpec spec) {
        chosen.removeIf(earlier -> earlier.columns().equals(spec.columns()));
        chosen.add(0, spec);
        chosen.subList(Math.min(KEPT, chosen.size()), chosen.size()).clear();
        store.accept(chosen.stream()
                .filter(each -> each.columns().stream().allMatch(STORABLE_COLUMN.asMatchPredicate()))
                .map(ChartSpec::toString)
                .toList());
    }

    Optional<ChartSpec> forResult(List<Column> columns) {
        return chosen.stream().filter(spec -> spec.canDraw(columns)).findFirst();
    }
}
