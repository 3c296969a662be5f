package forager.learn;

import static java.util.stream.Collectors.joining;

import forager.job.BadRequest;
import forager.pack.Fragments;
import forager.script.Dialect;
import forager.script.TableName;
import forager.warehouse.Column;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** A linear model as a query, so that the warehouse scores a table of any size by itself. */
public final class SqlExport {
    private final ModelCard card;
    private final Linear model;
    private final Dialect dialect;
    private final Fragments fragments;

    public SqlExport(ModelFile file, Dialect dialect, Fragments fragments) throws IOException {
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
                + "\nSELECT t.*,\n  " + added + "\nFROM " + dialect.name(table) + " t";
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
                : "cast(" + dialect.text(text) + " AS " + target.typeOn(dialect) + ")";
    }

    private String sum(Linear.Score score) {
        List<String> terms = new ArrayList<>(List.of(Dialect.number(score.intercept())));
        int slot = 0;
        for (Input input : model.inputs()) {
            terms.add(term(score, input, slot));
            slot += input.width();
        }
        return added(terms);
    }

    /** A long chain is cut in halves, since both parsers would run out of stack on it. */
    private static String added(List<String> terms) {
        int half = terms.size() / 2;
        return "("
                + String.join(
                        "\n    + ",
                        terms.size() <= 30
                                ? terms
                                : List.of(added(terms.subList(0, half)), added(terms.subList(half, terms.size()))))
                + ")";
    }

    private String term(Linear.Score score, Input input, int slot) {
        String column = dialect.name(input.column());
        if (input.part() == Part.NUMBER) {
            return "coalesce(" + Dialect.number(score.weights().get(slot)) + " * "
                    + fragments.call("finite", dialect, column) + ", "
                    + Dialect.number(Linear.whenMissing(score, input, slot)) + ")";
        }
        String category = input.part() == Part.CATEGORY
                ? fragments.text(new Column(input.column(), input.type()), dialect)
                : "cast(" + fragments.call(input.part().name().toLowerCase(Locale.ROOT), dialect, column)
                        + " AS string)";
        return IntStream.range(0, input.width())
                .mapToObj(i -> " WHEN " + dialect.text(input.categories().get(i)) + " THEN "
                        + Dialect.number(score.weights().get(slot + i)))
                .collect(joining("", "CASE " + category, " ELSE 0e0 END"));
    }
}
