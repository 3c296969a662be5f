package forager.files;

import forager.core.data.Row;
import forager.core.job.Quantities;
import forager.engine.duckdb.ScratchDb;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** The rows that cannot be read. They fail the job, unless they may be set aside. */
public record BadRows(ScratchDb db, FileSet files, ReadOptions options) {
    public BadRows {
        db.execute("CREATE TABLE bad_rows (file INT, line BIGINT, problem VARCHAR, text VARCHAR, excused BOOLEAN)");
    }

    void add(String query) {
        db.execute("INSERT INTO bad_rows " + query);
    }

    public long count() {
        return db.count("bad_rows");
    }

    /** Fails if there are bad rows that may not be set aside. Returns their number, without the excused ones. */
    public long check(boolean anyGoodRows) {
        String unexcused = "bad_rows WHERE NOT excused";
        long broken = db.count(unexcused);
        if (broken == 0 || (options.has(ReadOption.SET_ASIDE) && anyGoodRows)) {
            return broken;
        }
        Row first = db.row("FROM " + unexcused + " ORDER BY file, line LIMIT 1");
        String problem = files.type().place(first.count(1)) + " is broken: "
                + first.text(2).replaceAll("\\p{Cc}", " ") + ". It reads " + SourceLine.quote(first.text(3), 200) + "."
                + (broken > 1 ? " In all, " + Quantities.exact(broken) + " rows are broken." : "")
                + (anyGoodRows ? " Fix the file, or set bad rows aside." : " Fix the file.");
        String file = files.files().get((int) first.count(0)).name();
        throw FileFailure.in(file, problem, null).withOption("or set bad rows aside", "--set-aside");
    }

    public void saveTo(Path csv) throws IOException {
        List<String> names = files.files().stream().map(DataFile::name).toList();
        String file = names.size() > 1 ? ", " + SqlList.literal(names) + "[file + 1] AS file" : "";
        db.writeCsv("SELECT line, problem, text" + file + " FROM bad_rows ORDER BY bad_rows.file, line", csv);
    }
}
