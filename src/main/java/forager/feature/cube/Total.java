package forager.feature.cube;

import forager.core.data.Column;

/** A figure that a cube keeps in each cell, and that cells can be merged by. */
record Total(Kind kind, Column column) {
    enum Kind {
        COUNT,
        SUM,
        MIN,
        MAX
    }

    /** @param sql names the column as the query has it */
    String over(RowSql sql) {
        String value = sql.value(column);
        boolean unordered = sql.hasUnorderedNan(column);
        return switch (kind) {
            case COUNT -> "count(" + value + ")";
            case SUM -> sum(sql, value);
            case MIN ->
                unordered
                        ? "coalesce(min(CASE WHEN NOT %s THEN %2$s END), min(%2$s))".formatted(sql.isNan(column), value)
                        : "min(" + value + ")";
            case MAX ->
                unordered
                        ? "coalesce(max(CASE WHEN %s THEN %2$s END), max(%2$s))".formatted(sql.isNan(column), value)
                        : "max(" + value + ")";
        };
    }

    /** In DuckDB's SQL, the total of several cells. */
    String merged(String cells) {
        return switch (kind) {
            case COUNT -> "sum(" + cells + ")::BIGINT";
            case SUM -> "sum(" + cells + ")";
            case MIN -> "min(" + cells + ")";
            case MAX -> "max(" + cells + ")";
        };
    }

    private String sum(RowSql sql, String value) {
        if (column.kind().isFloating()) {
            return "sum(cast(" + value + " AS double))";
        }
        String type = column.dataType().canonical();
        return type.equals("bigint") || type.equals("decimal(38,0)")
                ? sql.call("wide_sum", value)
                : column.kind() == Column.Kind.INTEGER ? sql.call("total", value) : "sum(" + value + ")";
    }
}
