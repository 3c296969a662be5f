package forager.feature.pack;

import static forager.engine.Dialects.DUCKDB;

import forager.core.data.Result;
import forager.core.data.Row;
import forager.core.job.Failure;
import forager.core.sql.SqlDialect;
import forager.engine.Dialects;
import forager.present.chart.ChartSpec;
import forager.present.chart.Labels;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * One question about a data set, and how to show its answer.
 *
 * @param detail another exploration, whose rows lie behind this one's and can be exported from it
 * @param summaries those that its query reads, each as {@code ${name}}
 * @param usesDatabase whether its query names tables without their database
 */
public record Exploration(
        String pack,
        String name,
        String title,
        String question,
        Signature signature,
        Template query,
        List<SqlDialect> warehouses,
        Optional<ChartSpec> chart,
        Labels labels,
        List<Headline> headlines,
        Optional<Expectation> expectation,
        Optional<String> detail,
        List<SummaryDefinition.Use> summaries,
        boolean usesDatabase) {
    static final Set<String> KEYS = Set.of(
            "title question param default range only chart labels headline expect detail summary use".split(" "));

    private static final Pattern EXPECTATION = Pattern.compile("(\\w+)\\s*=\\s*(\\w+)");

    /** Two columns that should be equal in every row. Rows where they are not get flagged. */
    public record Expectation(String left, String right) {
        public boolean isBrokenBy(Result result, Row row) {
            return !row.text(result.indexOf(left)).equals(row.text(result.indexOf(right)));
        }
    }

    static Exploration from(
            PackFile file,
            String pack,
            Signature shared,
            Fragments fragments,
            Map<String, SummaryDefinition> summaries) {
        Exploration exploration = new Exploration(
                pack,
                file.name(),
                file.required("title"),
                file.optional("question").orElse(""),
                shared.extendedBy(file),
                new Template(file.body(), fragments),
                file.oneOf("only", Fragments.DIALECTS, "hive")
                        .map(Fragments::dialectsNamed)
                        .orElse(Dialects.ALL),
                file.optional("chart", ChartSpec::parse),
                Labels.of(file.all("labels", Labels::parse)),
                file.all("headline", Headline::parse),
                file.optional("expect", line -> PackFile.match(EXPECTATION, line, "trips = fares"))
                        .map(parts -> new Expectation(parts.group(1), parts.group(2))),
                file.optional("detail"),
                file.all("summary", line -> SummaryDefinition.Use.parse(line, summaries)),
                file.oneOf("use", Parameter.DATABASE, Parameter.DATABASE).isPresent());
        // Rendering once finds a misspelt parameter or fragment when the pack is read.
        exploration.warehouses.forEach(dialect -> exploration.sql(dialect, exploration.signature.bind(Map.of())));
        if (exploration.isSummarised()
                && (exploration.usesDatabase
                        || exploration.warehouses.size() < Dialects.ALL.size()
                        || file.body().contains("${database}"))) {
            throw new Failure(
                    "An exploration that reads a summary reads no table of ${database}, and is for every warehouse.");
        }
        if (exploration.isSummarised()
                && Pattern.compile("(?i)count\\s*\\(\\s*[*1]\\s*\\)")
                        .matcher(Template.withoutQuotes(file.body(), DUCKDB))
                        .find()) {
            throw new Failure("A summary's row may stand for many, so \"count(\" would be wrong. Add up n: @total(n).");
        }
        return exploration;
    }

    public String id() {
        return pack + "/" + name;
    }

    public boolean isSummarised() {
        return !summaries.isEmpty();
    }

    /** For DuckDB, over counted summaries. The tables are given by their summaries' names. */
    public String sqlOver(Map<String, String> tables, Arguments arguments, String condition) {
        return render(DUCKDB, arguments, tables, condition);
    }

    private String render(SqlDialect dialect, Arguments arguments, Map<String, String> tables, String condition) {
        Map<String, String> values = arguments.toSql(dialect);
        for (SummaryDefinition.Use use : summaries) {
            String summary = use.summary().name();
            values.put(summary, use.relation(dialect, arguments, Optional.ofNullable(tables.get(summary)), condition));
        }
        return query.render(dialect, values);
    }

    /** The query that answers it from the warehouse's own tables. */
    public String sql(SqlDialect dialect, Arguments arguments) {
        return sql(dialect, arguments, "");
    }

    /** @param condition on the rows of its summaries; empty for none */
    public String sql(SqlDialect dialect, Arguments arguments, String condition) {
        dialect.requireKnown();
        if (!warehouses.contains(dialect)) {
            String only = warehouses.get(0).packName();
            throw new Failure(
                    id() + " is written for " + Character.toUpperCase(only.charAt(0)) + only.substring(1) + " only.");
        }
        return render(dialect, arguments, Map.of(), condition);
    }
}
