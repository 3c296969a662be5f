package forager.feature.load;

import forager.core.data.Result;
import forager.core.data.Row;
import forager.core.job.Quantities;
import forager.core.sql.TableName;
import forager.engine.Partition;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;

/** @param ignored files in the folder that are not the pack's */
public record LoadReport(String database, List<Line> lines, List<String> ignored) {
    public enum Change {
        LOADED,
        REPLACED,
        UNCHANGED
    }

    /** @param rows absent for a file that was loaded before, and so was not read */
    public record Line(
            String file,
            int files,
            TableName table,
            Partition partition,
            Change change,
            OptionalLong rows,
            long setAside,
            List<String> notes) {
        static Line of(LoadSource.Input input, LoadPlan plan, Optional<LoadJournal.Staged> staged) {
            Optional<LoadJournal.Staged> read = plan.change(input) == Change.UNCHANGED ? Optional.empty() : staged;
            String omitted = plan.omitted(input);
            return new Line(
                    input.name(),
                    input.fileCount(),
                    plan.name(input.table()),
                    input.partition(),
                    plan.change(input),
                    read.stream().mapToLong(rows -> rows.counts().get(0)).findFirst(),
                    read.map(LoadJournal.Staged::setAside).orElse(0L),
                    staged.map(LoadJournal.Staged::notes)
                            .orElse(
                                    omitted.isEmpty()
                                            ? List.of()
                                            : List.of(input.name() + " was loaded with " + omitted + ".")));
        }
    }

    public Result asResult() {
        String columns = "file string, table string, partition string, outcome string, rows bigint, set_aside bigint";
        return Result.of(
                columns,
                lines,
                line -> Row.of(
                        line.file(),
                        line.table().toString(),
                        line.partition().toString(),
                        line.change().name().toLowerCase(Locale.ROOT),
                        line.rows().isPresent() ? line.rows().getAsLong() : null,
                        line.rows().isPresent() ? line.setAside() : null));
    }

    public String summary() {
        List<Line> read =
                lines.stream().filter(line -> line.change() != Change.UNCHANGED).toList();
        if (read.isEmpty()) {
            return "Nothing to do: " + database + " already holds these files.";
        }
        return "Loaded "
                + Quantities.count(
                        read.stream().mapToLong(line -> line.rows().orElse(0)).sum(), "row") + " from "
                + Quantities.count(read.stream().mapToInt(Line::files).sum(), "file") + " into " + database
                + ". The counts match the files.";
    }

    /** What the user should know besides. */
    public List<String> notes() {
        Set<String> notes = new LinkedHashSet<>();
        lines.forEach(line -> notes.addAll(line.notes()));
        if (!ignored.isEmpty()) {
            notes.add("Not loaded, because the names are not the pack's: " + Quantities.some(ignored) + ".");
        }
        return List.copyOf(notes);
    }
}
