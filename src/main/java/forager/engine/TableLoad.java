package forager.engine;

import static java.util.Objects.requireNonNull;

import forager.core.data.Column;
import forager.core.job.Failure;
import forager.core.job.Quantities;
import forager.core.sql.TableName;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * Validated rows that are to become partitions of one table, or if it has none, all its rows. Column types are Hive's,
 * and Hive checks them through the working table.
 */
public record TableLoad(
        WritePermit permit,
        List<Column> columns,
        List<Column> partitionColumns,
        String location,
        TableName workingTable,
        List<TableLoad.Part> parts,
        TableOwnership.Data data) {
    /**
     * @param location where the warehouse finds the rows: a directory's address for Hive; for Local a file, or {@link #IN_WORKING_TABLE}
     * @param counts the rows, then the values that are not NULL in each of as many columns as were counted
     * @param brokenRows how many of the file's were set aside
     * @param mustEqual what the partition holds, if the user has not agreed to lose that
     */
    public record Part(
            Partition partition,
            Origin origin,
            String location,
            List<Long> counts,
            long brokenRows,
            Optional<TableContents> mustEqual) {
        public static final String IN_WORKING_TABLE = "";
    }

    /** The warehouse does not see the rows that the files have. */
    public static final class RowCountMismatch extends Failure {
        RowCountMismatch(String message) {
            super(message);
        }
    }

    /** Measures the new partitions in the given table, and fails unless they match the files. Returns their records, by {@link Partition#key}. */
    public Map<String, Provenance> check(Session session, TableName table) {
        Map<Partition, TableContents> found = TableContents.ofPartitions(
                session, table, parts.stream().map(Part::partition).toList(), columns);
        Map<String, Provenance> records = new TreeMap<>();
        List<String> edited = new ArrayList<>();
        for (Part part : parts) {
            TableContents written = requireNonNull(found.get(part.partition()));
            String name = (permit.name() + " " + part.partition()).strip();
            if (!part.mustEqual().orElse(written).equals(written)) {
                edited.add(name);
            }
            String omitted =
                    part.brokenRows() == 0 ? "" : Quantities.count(part.brokenRows(), "broken row") + " set aside";
            records.put(
                    part.partition().key(),
                    Provenance.of(part.origin(), omitted).written(written));
            List<Long> seen = written.counts();
            for (int i = 0; i < part.counts().size(); i++) {
                if (!seen.get(i).equals(part.counts().get(i))) {
                    String what =
                            i == 0 ? "rows" : "values of " + columns.get(i - 1).name();
                    throw new RowCountMismatch(
                            "The warehouse counts %,d %s in %s, but the file has %,d. Nothing was changed."
                                    .formatted(
                                            seen.get(i),
                                            what,
                                            name,
                                            part.counts().get(i)));
                }
            }
        }
        if (!edited.isEmpty()) {
            throw new ConsentNeededException("The rows in " + Quantities.some(edited)
                    + " are not those of the files, and may have been changed since Forager loaded them.");
        }
        return records;
    }
}
