package forager.feature.learn;

import static java.util.stream.Collectors.joining;

import forager.core.data.Column;
import forager.core.job.BadRequest;
import forager.core.sql.SqlDialect;
import forager.core.sql.TableName;
import forager.engine.Partition;
import forager.feature.pack.Fragments;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A linear model as a query, so that the warehouse scores a table of any size by itself. */
public final class SqlExport {
    private final ModelCard card;
    private final Linear model;
    private final SqlDialect dialect;
    private final Fragments fragments;

    public SqlExport(ModelFile file, SqlDialect dialect, Fragments fragments) throws IOException {
        if (file.card().request().learner() != Learner.LINEAR) {
            throw new BadRequest("Only a linear model exports as SQL. Train one with the linear learner.");
        }
        this.card = file.card();
        this.model = file.linear();
        this.dialect = dialect;
        this.fragments = fragments;
    }

    /** The table's columns, and those that {@link Scoring} adds. Each is one expression. */
    public String query(TableName table) {
        List<String> sums = model.scores().stream().map(this::sum).toList();
        String added = switch (model.task()) {
            case REGRESSION -> sums.get(0) + " AS prediction";
            case BINARY ->
                "CASE WHEN " + sums.get(0) + " >= 0 THEN " + label(1) + " ELSE " + label(0)
                        + " END AS prediction,\n  1 / (1 + exp(least(700e0, -" + sums.get(0) + "))) AS probability";
            case MULTICLASS -> likeliest(sums) + " AS prediction";
        };
        return "-- " + (card.request().describe() + ": " + card.headline()).replaceAll("[\\p{Cc}$]", " ")
                + "\nSELECT t.*,\n  " + added + (card.hasCategories() ? ",\n  " + unknownCategories() : "") + "\nFROM "
                + dialect.quoteIdentifier(table) + " t";
    }

    private String likeliest(List<String> sums) {
        return IntStream.range(0, sums.size())
                .mapToObj(i -> "\n  WHEN " + sums.get(i) + " THEN " + label(i))
                .collect(joining("", "CASE greatest(" + String.join(",\n  ", sums) + ")", "\n  END"));
    }

    private String label(int index) {
        Column target = new Column("", card.targetType());
        String text = card.classes().get(index);
        // Hive casts every text but the empty one to true.
        return target.kind() == Column.Kind.BOOLEAN
                ? String.valueOf(Boolean.parseBoolean(text))
                : "cast(" + dialect.quoteLiteral(text) + " AS " + dialect.typeOf(target) + ")";
    }

    private String sum(Linear.Score score) {
        List<String> terms = new ArrayList<>(List.of(SqlDialect.number(score.intercept())));
        int slot = 0;
        for (ModelInput input : model.inputs()) {
            terms.add(term(score, input, slot));
            slot += input.width();
        }
        return added(terms);
    }

    /** A long chain is cut in halves, since both parsers would run out of stack on it. */
    private static String added(List<String> terms) {
        int half = terms.size() / 2;
        if (terms.size() > 30) {
            return added(List.of(added(terms.subList(0, half)), added(terms.subList(half, terms.size()))));
        }
        return "(" + String.join("\n    + ", terms) + ")";
    }

    private String term(Linear.Score score, ModelInput input, int slot) {
        String column = dialect.quoteIdentifier(input.column());
        if (input.part() == ColumnPart.NUMBER) {
            return "coalesce(" + SqlDialect.number(score.weights().get(slot)) + " * "
                    + fragments.call("finite", dialect, column) + ", "
                    + SqlDialect.number(Linear.whenMissing(score, input, slot)) + ")";
        }
        Categories learnt = new Categories(input.categories());
        IntFunction<String> weight = place -> SqlDialect.number(score.weights().get(slot + place));
        String category = category(input);
        // Most values are spelled as they were learnt, and so are never folded.
        String otherwise =
                isText(input) ? lookUp(Categories.foldInSql(category, dialect), learnt.folded(), weight, "0e0") : "0e0";
        return lookUp(category, learnt.exact(), weight, otherwise);
    }

    private static boolean isText(ModelInput input) {
        return input.part() == ColumnPart.CATEGORY;
    }

    private String category(ModelInput input) {
        String column = dialect.quoteIdentifier(input.column());
        if (!isText(input)) {
            return "cast(" + fragments.call(input.part().name().toLowerCase(Locale.ROOT), dialect, column)
                    + " AS string)";
        }
        return fragments.text(new Column(input.column(), input.type()), dialect);
    }

    private String lookUp(String value, Map<String, Integer> places, IntFunction<String> result, String otherwise) {
        StringBuilder branches = new StringBuilder();
        places.forEach((category, place) -> {
            if (!isHiveNull(category)) {
                branches.append(" WHEN " + dialect.quoteLiteral(category) + " THEN " + result.apply(place));
            }
        });
        return branches.isEmpty() ? otherwise : "CASE " + value + branches + " ELSE " + otherwise + " END";
    }

    /** Hive's queries give this word for a partition column's NULL. Release 0.1.0 learnt it as a category. */
    private boolean isHiveNull(String category) {
        return dialect.has(SqlDialect.Trait.NAMED_NULL_PARTITIONS) && category.equalsIgnoreCase(Partition.DEFAULT_NAME);
    }

    private String unknownCategories() {
        Map<String, String> conditions = new LinkedHashMap<>();
        for (ModelInput input : model.inputs()) {
            if (input.part() != ColumnPart.NUMBER) {
                conditions.merge(input.column(), isUnknown(input), (one, other) -> one + " OR " + other);
            }
        }
        StringJoiner names = new StringJoiner(",\n    ");
        conditions.forEach((column, isUnknown) ->
                names.add("CASE WHEN " + isUnknown + " THEN " + dialect.quoteLiteral(column) + " END"));
        return "nullif(concat_ws(" + dialect.quoteLiteral(Scoring.BETWEEN_NAMES) + ",\n    " + names + "), '') AS "
                + Scoring.UNKNOWN_CATEGORIES;
    }

    /** NULL for NULL. */
    private String isUnknown(ModelInput input) {
        Categories learnt = new Categories(input.categories());
        String category = category(input);
        if (!isText(input)) {
            return isNoneOf(category, input.categories().stream());
        }
        Stream<String> hiveNull = dialect.has(SqlDialect.Trait.NAMED_NULL_PARTITIONS)
                ? Stream.of(Partition.DEFAULT_NAME)
                : Stream.empty();
        Stream<String> folded = Stream.concat(learnt.folded().keySet().stream(), Stream.of(""));
        return isNoneOf(category, Stream.concat(input.categories().stream(), hiveNull)) + " AND "
                + isNoneOf(Categories.foldInSql(category, dialect), folded);
    }

    private String isNoneOf(String value, Stream<String> texts) {
        return value + " NOT IN (" + texts.distinct().map(dialect::quoteLiteral).collect(joining(", ")) + ")";
    }
}
