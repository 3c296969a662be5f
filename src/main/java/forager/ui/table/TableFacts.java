package forager.ui.table;

import forager.core.job.Quantities;
import forager.engine.TableRemarks;
import forager.engine.TableSize;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** A table's size, age and owner in a line. A figure that was not counted or listed just now says where it is from. */
final class TableFacts {
    private static final DateTimeFormatter DAY = DateTimeFormatter.ofPattern("d MMM yyyy HH:mm", Locale.US);

    private TableFacts() {}

    static String of(TableSize size, int partitions, TableRemarks remarks, ZoneId zone) {
        List<String> facts = new ArrayList<>();
        size.rows()
                .ifPresent(rows -> facts.add((rows.basis() == TableSize.Basis.COUNTED ? "" : "≈ ")
                        + Quantities.count(rows.count(), "row")
                        + (rows.basis() == TableSize.Basis.COUNTED ? "" : " (" + sourceOf(rows.basis()) + ")")));
        size.bytes()
                .ifPresent(bytes -> facts.add(
                        size.listed()
                                ? Quantities.bytes(bytes) + " in "
                                        + Quantities.count(size.files().orElse(0), "file")
                                : "≈ " + Quantities.bytes(bytes) + " (statistics)"));
        if (partitions > 0) {
            facts.add(Quantities.count(partitions, "partition"));
        }
        size.changed()
                .ifPresent(time -> facts.add(
                        (size.listed() ? "changed " : "last recorded change ") + DAY.format(time.atZone(zone))));
        if (!remarks.owner().isEmpty()) {
            facts.add("owner " + remarks.owner());
        }
        return String.join(" · ", facts);
    }

    static String sourceOf(TableSize.Basis basis) {
        return switch (basis) {
            case COUNTED -> "counted";
            case STATISTICS -> "statistics";
            case OLD_STATISTICS -> "statistics, out of date";
            case WRITTEN -> "as Forager wrote it";
        };
    }
}
