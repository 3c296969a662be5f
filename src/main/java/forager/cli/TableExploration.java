package forager.cli;

import forager.core.sql.TableName;
import forager.feature.cube.Cubes;
import forager.feature.cube.Subject;
import forager.feature.dashboard.ExactExploration;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import picocli.CommandLine.Option;

/** The part of {@code explore} that takes a table. */
final class TableExploration {
    /** Not at a comma inside brackets or quotes. */
    private static final Pattern ITEM = Pattern.compile("(?:`[^`]*+`|\"[^\"]*+\"|\\([^()]*+\\)|[^,])++");

    @Option(
            names = "--by",
            paramLabel = "D,…",
            description =
                    "For a table: columns, or COLUMN:year|month|day|weekday|hour. Default: those that Explore proposes.")
    private List<String> by = new ArrayList<>();

    @Option(
            names = "--measure",
            paramLabel = "M,…",
            description =
                    "For a table: count (the default), sum(c), mean(c), min(c), max(c), sum(a)/sum(b), median(c) or distinct(c).")
    private List<String> measures = new ArrayList<>();

    @Option(
            names = "--where",
            paramLabel = "FILTER",
            description = "For a table: only these rows, such as \"fare > 10 and vendor in (CMT, VTS)\".")
    private String where = "";

    @Option(
            names = "--partition",
            paramLabel = "k=v",
            description = "For a table: only this partition. Repeat it for more.")
    private List<String> partitions = new ArrayList<>();

    boolean isGiven() {
        return !by.isEmpty() || !measures.isEmpty() || !where.isEmpty() || !partitions.isEmpty();
    }

    ExactExploration of(Cubes cubes, TableName table, boolean fresh) {
        return new ExactExploration(cubes, Subject.of(table).in(partitions), items(by), items(measures), where, fresh);
    }

    private static List<String> items(List<String> lists) {
        return lists.stream()
                .flatMap(list -> ITEM.matcher(list).results())
                .map(MatchResult::group)
                .filter(item -> !item.isBlank())
                .toList();
    }
}
