package forager.feature.cube;

import forager.core.data.Column;
import forager.core.filter.Field;
import forager.core.filter.Filter;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** Classes between edges that the user gives. As with the taxi's tips, a value on an edge belongs to the class below it. NaN comes last. */
public final class ClassDimension extends Dimension {
    private final Column column;
    private final List<BigDecimal> edges;

    public ClassDimension(Column column, List<BigDecimal> edges) {
        this.column = column;
        this.edges = edges;
    }

    /** The rows in these classes and those between them. */
    public Filter between(int from, int to) {
        List<Filter> tests = new ArrayList<>();
        if (from > 0) {
            tests.add(edgeTest(Filter.Operator.MORE, from - 1));
        }
        if (to < edges.size()) {
            tests.add(edgeTest(Filter.Operator.AT_MOST, to));
        } else if (column.kind().isFloating()) {
            tests.add(new Filter.Compare(Field.of(column), Filter.Operator.UNEQUAL, "NaN"));
        }
        return tests.isEmpty() ? new Filter.Not(new Filter.IsNull(Field.of(column))) : Filter.allOf(tests);
    }

    private Filter edgeTest(Filter.Operator operator, int edge) {
        return new Filter.Compare(Field.of(column), operator, edges.get(edge).toPlainString());
    }

    @Override
    String keyType() {
        return "int";
    }

    @Override
    String key(RowSql sql) {
        String value = sql.value(column);
        StringBuilder cases = new StringBuilder("CASE");
        if (column.kind().isFloating()) {
            cases.append(" WHEN " + sql.isNan(column) + " THEN " + (edges.size() + 1));
        }
        for (int i = 0; i < edges.size(); i++) {
            cases.append(" WHEN " + value + " <= " + RowSql.number(column, edges.get(i)) + " THEN " + i);
        }
        return cases + " WHEN " + value + " IS NOT NULL THEN " + edges.size() + " END";
    }

    @Override
    List<Column> columns() {
        return List.of(column);
    }

    @Override
    Optional<Filter> translate(Filter filter, Column key) {
        return RangeKeys.translate(filter, column, key, edges.size() + 1L, compare -> {
            boolean atUpperEdge =
                    compare.operator() == Filter.Operator.AT_MOST || compare.operator() == Filter.Operator.MORE;
            long edge = Collections.binarySearch(edges, new BigDecimal(compare.value()));
            return atUpperEdge && edge >= 0 ? Optional.of(edge) : Optional.empty();
        });
    }

    @Override
    List<String> words() {
        return words("classes", column, edges);
    }
}
