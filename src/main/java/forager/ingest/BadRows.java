package forager.ingest;

import forager.job.Failure;
import forager.job.Quantities;
import forager.warehouse.Row;
import forager.warehouse.local.LocalSession;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Objects;

/** The rows that DuckDB rejected while reading one file. */
public final class BadRows {
    /** DuckDB notes a fault for each bad or missing field. */
    private static final int MAX_FAULTS = 1_000_000;

    public static final String OPTIONS = "store_rejects = true, rejects_limit = " + MAX_FAULTS;

    /** One line for each row, with its first fault. A row with nothing in it is only empty. */
    private static final String ROWS = """
            SELECT line,
              first(CASE error_type
                  WHEN 'MISSING COLUMNS' THEN 'it has too few fields, and may have been cut off'
                  WHEN 'TOO MANY COLUMNS' THEN 'it has more fields than the header'
                  WHEN 'UNQUOTED VALUE' THEN 'a quote is never closed'
                  WHEN 'INVALID ENCODING' THEN 'its text is in another encoding; choose that one (--encoding)'
                  WHEN 'LINE SIZE OVER MAXIMUM' THEN 'it is longer than 16 MB, the most that a row may be'
                  WHEN 'CAST' THEN column_name || ' cannot be ' || coalesce(nullif(regexp_extract(error_message, 'convert string (".+") to', 1), ''), 'empty')
                  ELSE error_message END
                ORDER BY error_type = 'CAST', column_idx) AS problem,
              trim(first(csv_line), e'\\r\\n') AS text,
              bool_or(error_type IN ('UNQUOTED VALUE', 'INVALID ENCODING', 'LINE SIZE OVER MAXIMUM')) AS fatal
            FROM reject_errors WHERE NOT regexp_full_match(csv_line, '[\\s,;|"]*') GROUP BY line""";

    private final LocalSession engine;
    private final long count;

    public BadRows(LocalSession engine) {
        this.engine = engine;
        this.count = engine.query("SELECT count(*) FROM (" + ROWS + ")")
                .rows()
                .get(0)
                .count(0);
    }

    public long count() {
        return count;
    }

    /** Fails unless there are none, or they may be and can be set aside. */
    public void check(boolean setAside, long goodRows) {
        if (count == 0) {
            return;
        }
        Row first = engine.query("FROM (" + ROWS + ") ORDER BY " + (setAside ? "fatal DESC, " : "") + "line LIMIT 1")
                .rows()
                .get(0);
        boolean tooMany =
                engine.query("SELECT count(*) FROM reject_errors").rows().get(0).count(0) >= MAX_FAULTS;
        // A fatal fault can swallow the rows after it, which could then be neither counted nor kept.
        boolean canSetAside = !tooMany && goodRows > 0 && !Objects.equals(first.get(3), true);
        if (setAside && canSetAside) {
            return;
        }
        String text = first.text(2).lines().findFirst().orElse("");
        throw new Failure("line " + first.count(0) + " is broken: " + first.text(1) + ". It reads \""
                + (text.length() > 200 ? text.substring(0, 200) + "…" : text).replaceAll("\\p{Cc}", " ") + "\"."
                + (count > 1
                        ? " In all, " + (tooMany ? "at least " : "") + Quantities.exact(count) + " rows are broken."
                        : "")
                + (canSetAside ? " Mend the file, or set bad rows aside (--set-aside)." : " Mend the file."));
    }

    public void saveTo(Path file) throws IOException {
        engine.writeCsv("SELECT line, problem, text FROM (" + ROWS + ") ORDER BY line", file);
    }
}
