package forager.engine;

import forager.core.sql.PlanStep;
import forager.core.sql.SqlRunner;
import forager.core.sql.TableName;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads Spark's plans. Each operator has its inputs below it. Only the logical plan has estimates. */
final class SparkPlan {
    private static final int INDENT = 3;
    private static final Pattern LINE = Pattern.compile(
            "(?<indent>(?:[ :]{3})*+(?:[+:]- )?)(?:\\*\\(\\d+\\) )?(?<name>(?:Execute |Scan )?\\w+) ?(?<detail>.*)");
    private static final Pattern ROWS = Pattern.compile("rowCount=([\\d.E+]+)");
    private static final Pattern SCANNED = Pattern.compile("^(?:FileScan \\w+|Scan hive) (?:\\w+\\.)?(\\w+)\\.(\\w+)");
    private static final Pattern UNFILTERED =
            Pattern.compile("PartitionFilters: \\[(isnotnull\\([\\w#]+\\)(, )?)*+]|Partition Cols: \\[[^]]+]]$");

    private SparkPlan() {}

    static List<PlanStep> of(SqlRunner session, String statement) {
        String text =
                String.join("\n", session.query("EXPLAIN COST " + statement).firstColumn());
        return Stream.of(
                        PlanStep.group("Physical plan", "what Spark runs", section(text, "== Physical Plan ==")),
                        PlanStep.group(
                                "Logical plan",
                                "with Spark's estimates",
                                section(text, "== Optimized Logical Plan ==")))
                .filter(plan -> !plan.children().isEmpty())
                .toList();
    }

    private static List<PlanStep> section(String text, String heading) {
        Deque<Matcher> lines = text.lines()
                .dropWhile(line -> !line.equals(heading))
                .skip(1)
                .takeWhile(line -> !line.startsWith("== "))
                .map(LINE::matcher)
                .filter(Matcher::matches)
                .collect(Collectors.toCollection(ArrayDeque::new));
        return below(-1, lines);
    }

    /** Takes the lines that are deeper than this. */
    private static List<PlanStep> below(int depth, Deque<Matcher> lines) {
        List<PlanStep> steps = new ArrayList<>();
        while (!lines.isEmpty() && depthOf(lines.getFirst()) > depth) {
            Matcher line = lines.pop();
            String detail = line.group("detail");
            Matcher rows = ROWS.matcher(detail);
            steps.add(new PlanStep(
                    line.group("name"),
                    detail.replaceAll("#\\d+L?", ""),
                    PlanJson.rows(rows.find() ? rows.group(1) : ""),
                    scan(line.group("name") + " " + detail),
                    below(depthOf(line), lines)));
        }
        return steps;
    }

    private static int depthOf(Matcher line) {
        return line.group("indent").length() / INDENT;
    }

    private static Optional<PlanStep.Scan> scan(String operator) {
        Matcher table = SCANNED.matcher(operator);
        return table.find() && UNFILTERED.matcher(operator).find()
                ? Optional.of(
                        new PlanStep.Scan(new TableName(table.group(1), table.group(2)), PlanStep.Scan.UNFILTERED))
                : Optional.empty();
    }
}
