package forager.ingest;

import forager.job.Failure;
import forager.job.Quantities;
import forager.script.Dialect;
import forager.warehouse.Row;
import forager.warehouse.local.LocalSession;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;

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
    private final String brokenRows;
    private final long broken;

    /** @param key a column for whose emptiness a row is set aside unasked */
    public BadRows(LocalSession engine, Optional<String> key) {
        this.engine = engine;
        this.brokenRows = "(FROM (" + ROWS + ") WHERE problem <> "
                + Dialect.LOCAL.text(key.map(name -> name + " cannot be empty").orElse("")) + ")";
        Row counts =
                engine.row("SELECT (SELECT count(*) FROM (" + ROWS + ")), (SELECT count(*) FROM " + brokenRows + ")");
        this.count = counts.count(0);
        this.broken = counts.count(1);
    }

    /** For a reader that keeps no rejects itself. The query gives line, text, and a fault with the name and text of a value. */
    static void record(LocalSession engine, String query) {
        engine.execute(
                "CREATE TEMPORARY TABLE reject_errors AS SELECT line, 'CAST' AS error_type, 0 AS column_idx, fault.name AS column_name,"
                        + " 'convert string \"' || fault.text || '\" to' AS error_message, text AS csv_line FROM ("
                        + query + ") LIMIT " + MAX_FAULTS);
    }

    public long count() {
        return count;
    }

    long broken() {
        return broken;
    }

    /** Fails unless there are none, or they may be and can be set aside. */
    public void check(boolean setAside, long goodRows) {
        if (broken == 0 && count < MAX_FAULTS) {
            return;
        }
        Row first = engine.row("FROM " + (broken == 0 ? "(" + ROWS + ")" : brokenRows) + " ORDER BY "
                + (setAside ? "fatal DESC, " : "") + "line LIMIT 1");
        boolean tooMany = engine.row("SELECT count(*) FROM reject_errors").count(0) >= MAX_FAULTS;
        // A fatal fault can swallow the rows after it, which could then be neither counted nor kept.
        boolean canSetAside = !tooMany && goodRows > 0 && !Objects.equals(first.get(3), true);
        if (setAside && canSetAside) {
            return;
        }
        String text = first.text(2).lines().findFirst().orElse("");
        throw new Failure("line " + first.count(0) + " is broken: " + first.text(1) + ". It reads \""
                + (text.length() > 200 ? text.substring(0, 200) + "…" : text).replaceAll("\\p{Cc}", " ") + "\"."
                + (broken > 1
                        ? " In all, " + (tooMany ? "at least " : "") + Quantities.exact(broken) + " rows are broken."
                        : "")
                + (canSetAside ? " Mend the file, or set bad rows aside (--set-aside)." : " Mend the file."));
    }

    public void saveTo(Path file) throws IOException {
        engine.writeCsv("SELECT line, problem, text FROM (" + ROWS + ") ORDER BY line", file);
    }
}
