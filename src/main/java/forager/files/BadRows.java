package forager.files;

import static forager.engine.Dialects.DUCKDB;
import static java.util.stream.Collectors.joining;

import forager.core.data.Row;
import forager.core.job.Failure;
import forager.core.job.Quantities;
import forager.engine.duckdb.ScratchDb;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** The rows that cannot be read. They fail the job, unless they may be set aside. */
public final class BadRows {
    private final ScratchDb engine;
    private final FileSet files;
    private final ReadOptions options;

    BadRows(ScratchDb engine, FileSet files, ReadOptions options) {
        this.engine = engine;
        this.files = files;
        this.options = options;
        engine.execute("CREATE TABLE bad_rows (file INT, line BIGINT, problem VARCHAR, text VARCHAR)");
    }

    void add(String query) {
        engine.execute("INSERT INTO bad_rows " + query);
    }

    public long count() {
        return engine.row("SELECT count(*) FROM bad_rows").count(0);
    }

    /**
     * Returns how many needed the user's leave to be set aside.
     *
     * @param excused a problem for which a row is set aside unasked
     */
    public long check(String excused, boolean anyGoodRows) {
        List<Row> first = engine.query("SELECT *, count(*) OVER () FROM bad_rows WHERE problem <> "
                        + DUCKDB.quoteLiteral(excused) + " ORDER BY file, line LIMIT 1")
                .rows();
        if (first.isEmpty()) {
            return 0;
        }
        Row row = first.get(0);
        long broken = row.count(4);
        if (options.has(ReadOption.SET_ASIDE) && anyGoodRows) {
            return broken;
        }
        throw files.files()
                .get((int) row.count(0))
                .inThisFile(new Failure(files.type().place(row.count(1)) + " is broken: "
                        + row.text(2).replaceAll("\\p{Cc}", " ") + ". It reads " + SourceLine.quote(row.text(3), 200)
                        + "."
                        + (broken > 1 ? " In all, " + Quantities.exact(broken) + " rows are broken." : "")
                        + (anyGoodRows ? " Fix the file, or set bad rows aside (--set-aside)." : " Fix the file.")));
    }

    public void saveTo(Path csv) throws IOException {
        String names = files.files().stream()
                .map(file -> DUCKDB.quoteLiteral(file.name()))
                .collect(joining(", "));
        engine.writeCsv(
                "SELECT line, problem, text" + (files.files().size() > 1 ? ", [" + names + "][file + 1] AS file" : "")
                        + " FROM bad_rows ORDER BY bad_rows.file, line",
                csv);
    }
}
