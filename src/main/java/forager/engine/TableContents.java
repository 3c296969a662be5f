package forager.engine;

import static java.util.stream.Collectors.joining;

import forager.core.data.Column;
import forager.core.data.Result;
import forager.core.data.Row;
import forager.core.home.Digests;
import forager.core.sql.SqlDialect;
import forager.core.sql.TableName;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a table or a partition holds, as one scan measures it. The order of the rows and their files make no difference.
 *
 * @param counts the rows, then each column's values that are not NULL
 * @param hash the sum of the rows' hashes, which each warehouse calculates its own way
 * @param definition whatever else a rewrite would discard; empty for a partition
 */
public record TableContents(List<Long> counts, String hash, String definition) {
    public static TableContents ofTable(Session session, Table table) {
        String select = "SELECT " + measuring(table.allColumns(), session.dialect()) + " FROM ";
        Row measured = table.scan().over(session.dialect(), rows -> session.row(select + rows));
        return of(
                measured,
                table.allColumns().size(),
                session.dialect().declarations(table.allColumns())
                        + session.catalog().annotations(table.name()));
    }

    /** Some partitions of a table, in one scan. */
    public static Map<Partition, TableContents> ofPartitions(
            Session session, TableName table, List<Partition> partitions, List<Column> columns) {
        Map<Partition, TableContents> contents = new HashMap<>();
        if (partitions.isEmpty()) {
            return contents;
        }
        SqlDialect dialect = session.dialect();
        String keys = dialect.names(
                partitions.get(0).values().stream().map(Partition.Value::column).toList());
        String select = "SELECT " + measuring(columns, dialect) + (keys.isEmpty() ? "" : ", " + keys) + " FROM ";
        Result found = new Table.Scan(table, Optional.empty(), false)
                .over(
                        dialect,
                        partitions,
                        rows -> session.query(select + rows + (keys.isEmpty() ? "" : " GROUP BY " + keys)));
        Map<List<@Nullable Object>, Row> measured = new HashMap<>();
        found.rows()
                .forEach(row -> measured.put(
                        row.values().subList(columns.size() + 2, row.values().size()), row));
        Row nothing = Row.of(new Object[columns.size() + 2]);
        partitions.forEach(partition -> contents.put(
                partition, of(measured.getOrDefault(partition.typedValues(), nothing), columns.size(), "")));
        return contents;
    }

    private static String measuring(List<Column> columns, SqlDialect dialect) {
        return dialect.counts(columns) + ", sum(" + dialect.rowHash(columns) + ")";
    }

    private static TableContents of(Row measured, int columns, String definition) {
        return new TableContents(measured.counts().subList(0, columns + 1), measured.text(columns + 1), definition);
    }

    public long rows() {
        return counts.get(0);
    }

    public boolean hasSameRowsAs(TableContents other) {
        return counts.equals(other.counts) && hash.equals(other.hash);
    }

    String checksum() {
        return Digests.of(counts.stream().map(String::valueOf).collect(joining(",")) + "\n" + hash + "\n" + definition)
                .substring(0, 16);
    }
}
