package forager.feature.load;

import static forager.engine.Dialects.HIVE;
import static java.util.stream.Collectors.joining;

import forager.core.data.Column;
import forager.engine.Partition;
import forager.feature.pack.RawTable;
import java.util.List;
import java.util.stream.Stream;

/**
 * A raw file that only the cluster can read, and the HiveQL that takes its lines apart. The expressions are over a row of
 * {@link ClusterFolder}'s line query: {@code file}, {@code place}, {@code line}, and {@code fields}, the line split and trimmed.
 *
 * @param headerPlace the offset of the header in the file, as {@code place} has it
 */
record ClusterFile(
        String name, RawTable table, Partition partition, String source, long headerPlace, List<String> fields)
        implements LoadSource.Input {
    private static final String NUMBER = "^[+-]?(\\d++\\.?+\\d*+|\\.\\d++)([eE][+-]?\\d{1,3})?$";
    private static final String TIME = "^[1-9]\\d{3}-\\d\\d-\\d\\d[ T]([01]\\d|2[0-3]):[0-5]\\d:[0-5]\\d$";

    @Override
    public int fileCount() {
        return 1;
    }

    /** The prefix keeps it apart from the keys of files on this computer. */
    @Override
    public String key() {
        return "cluster-" + table.name() + "-" + partition.key();
    }

    /** True for this file's lines other than its header. */
    String isMine() {
        return "(file = " + HIVE.quoteLiteral(name) + " AND place <> " + headerPlace + ")";
    }

    private String text(Column column) {
        String field = "fields[" + fields.indexOf(column.name()) + "]";
        String missing = Stream.concat(Stream.of(""), table.missing().stream())
                .map(HIVE::quoteLiteral)
                .collect(joining(", "));
        return "if(" + field + " IN (" + missing + "), NULL, " + field + ")";
    }

    /** Hive's own cast to an integer drops a fraction, and reads no exponent. */
    private String exact(Column column) {
        return "cast(" + text(column) + " AS decimal(38,18))";
    }

    private String isWhole(Column column) {
        long max = column.type().equals("int") ? Integer.MAX_VALUE : Long.MAX_VALUE;
        return "coalesce(%1$s = floor(%1$s) AND %1$s BETWEEN %2$sBD AND %3$sBD, false)"
                .formatted(exact(column), -max - 1, max);
    }

    /** The column's value, as the table has it. */
    String value(Column column) {
        return switch (column.kind()) {
            case INTEGER -> "cast(" + exact(column) + " AS " + column.type() + ")";
            case DOUBLE -> "cast(" + text(column) + " AS double)";
            case TIMESTAMP -> "translate(" + text(column) + ", 'T', ' ')";
            default -> text(column);
        };
    }

    /** What is wrong with the line, or NULL. */
    String problem() {
        StringBuilder cases = new StringBuilder("CASE WHEN place < " + headerPlace + " THEN 'it is above the header'"
                + " WHEN size(fields) < " + fields.size() + " THEN 'it has too few fields, and may have been cut off'"
                + " WHEN size(fields) > " + fields.size() + " THEN 'it has more fields than the header'"
                + " WHEN instr(line, '\"') > 0 THEN 'it has quotes, which only a load from this computer can read'"
                + " WHEN instr(line, '\uFFFD') > 0 THEN 'it is not UTF-8 text'");
        for (Column column : table.columns()) {
            String text = text(column);
            if (table.required().contains(column.name())) {
                cases.append(
                        " WHEN " + text + " IS NULL THEN " + HIVE.quoteLiteral(column.name() + " cannot be empty"));
            }
            String valid = switch (column.kind()) {
                case INTEGER -> text + " RLIKE " + HIVE.quoteLiteral(NUMBER) + " AND " + isWhole(column);
                case DOUBLE ->
                    text + " RLIKE " + HIVE.quoteLiteral(NUMBER) + " AND abs(" + value(column) + ") <= "
                            + Double.MAX_VALUE;
                // Hive turns 30 February into another day, or into NULL.
                case TIMESTAMP ->
                    "%1$s RLIKE %2$s AND coalesce(cast(cast(substr(%1$s, 1, 10) AS date) AS string), '') = substr(%1$s, 1, 10)"
                            .formatted(text, HIVE.quoteLiteral(TIME));
                default -> "";
            };
            if (!valid.isEmpty()) {
                cases.append(" WHEN %s IS NOT NULL AND NOT (%s) THEN concat(%s, %s, '\"')"
                        .formatted(text, valid, HIVE.quoteLiteral(column.name() + " cannot be \""), text));
            }
        }
        return cases.append(" END").toString();
    }
}
