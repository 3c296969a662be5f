package forager.files;

import static forager.engine.Dialects.DUCKDB;

import forager.core.data.DataType;
import forager.core.home.Home;
import forager.core.home.ScratchFolder;
import forager.core.job.Failure;
import forager.core.job.Progress;
import forager.core.job.Quantities;
import forager.engine.duckdb.ReadError;
import forager.engine.duckdb.ScratchDb;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** A DuckDB of its own, in which some files' rows are gathered as the files have them. */
public final class RawRows implements AutoCloseable {
    static final String TABLE = "raw";
    static final int COLUMNS_AT_ONCE = 100;
    static final int PREVIEWED_ROWS = 50_000;

    public final ScratchDb db;
    public final Progress progress;
    public final List<RawColumn> columns = new ArrayList<>();
    public final BadRows badRows;

    /** What the user should know of how the files were read. */
    public final Set<String> notes = new LinkedHashSet<>();

    /** The columns that became numbers although that makes one value of texts such as 1.1 and 1.10. */
    public final List<String> couldBeText = new ArrayList<>();

    /** It is filled only for a preview, and also if the reading fails. */
    public final FileOutline outline = new FileOutline();

    final FileSet files;
    final ReadOptions options;
    final boolean preview;

    private List<Path> parquetFiles = List.of();
    private List<RawColumn> copied = List.of();

    /** How many rows have gone into {@link #TABLE}, any that were deleted again included. It is the next row's id. */
    long stored;

    /** These hint at the decimal mark. */
    final Set<Character> separators = new HashSet<>();

    /** What the user or a pack says is no value, in any column. */
    final List<String> missingWords;

    /** Whether the spaces around a text are no part of it. */
    boolean trims;

    /** In SQL: where the rows are, the index of a row's file, and its line there. */
    private String rows = TABLE;

    private String file = "file";
    private String line = "coalesce(line, rowid + line_shift)";

    /** @param preview whether only the first rows of the first file are read */
    public RawRows(Home home, FileSet files, ReadOptions options, boolean preview, Progress progress)
            throws IOException {
        this.files = preview ? new FileSet(files.type(), files.files().subList(0, 1), files.ignored()) : files;
        this.options = options;
        this.preview = preview;
        this.progress = progress;
        this.missingWords = new ArrayList<>(options.missingWords());
        this.trims = options.has(ReadOption.TRIM);
        this.db = ScratchDb.open(home, progress);

        db.execute("SET TimeZone = 'UTC'");
        this.badRows = new BadRows(db, files, options);
    }

    public void read(Optional<KnownColumns> known) throws IOException {
        known.ifPresent(declared -> missingWords.addAll(declared.missingWords()));
        if (files.type() == FileType.PARQUET) {
            readParquet(known);
        } else if (files.type() == FileType.JSON) {
            new JsonFiles(this).read();
        } else {
            new TableReader(this, known).read();
        }
        if (known.isEmpty()) {
            addFolderValues();
        }
        if (!files.ignored().isEmpty()) {
            notes.add("Not imported, because they are of no known kind: " + Quantities.some(files.ignored()) + ".");
        }
    }

    /** The rows are read where they are. */
    private void readParquet(Optional<KnownColumns> known) throws IOException {
        List<Path> paths = new ArrayList<>();
        ScratchFolder scratch = db.folder();
        files.forEach(
                progress, each -> paths.add(each.unpacked(scratch, progress).path()));
        ParquetFiles parquet = ParquetFiles.open(db, paths);
        parquetFiles = paths;
        if (!preview) {
            PageChecksums.check(db, paths);
        }
        List<String> headings =
                parquet.fields().stream().map(ParquetFiles.Field::header).toList();
        List<String> names = known.isPresent() ? known.get().names(headings) : RawColumn.names(headings);
        for (ParquetFiles.Field field : parquet.fields()) {
            columns.add(
                    new RawColumn(names.get(columns.size()), field.source(), field.type(), "(" + field.sql() + ")"));
        }
        notes.addAll(parquet.notes());
        rows = preview
                ? "(SELECT *, file_index, file_row_number FROM " + parquet.from() + limit() + ")"
                : parquet.from();
        file = "file_index::INT";
        line = "file_row_number + 1";
    }

    /** Puts a failure of a query on the rows into plain words. Some faults of a Parquet file show only then. */
    public Failure explain(Failure failure) {
        Failure explained = parquetFiles.isEmpty() ? failure : ParquetFiles.explain(db, parquetFiles, failure);
        boolean outOfMemory = ReadError.behind(explained).stream().anyMatch(ReadError::isOutOfMemory);
        if (!outOfMemory || (files.type() == FileType.PARQUET && explained instanceof FileFailure)) {
            return explained;
        }
        String message =
                "The table is too wide for the memory that Forager has. Leave some columns out, or split the file.";
        return new Failure(message, failure).withOption("Leave some columns out", "--type COLUMN=skip");
    }

    /** Adds a column for each key in folders such as year=2013, unless the files have one of that name. */
    private void addFolderValues() {
        List<Map<String, String>> values =
                files.files().stream().map(FileSet::folderValues).toList();
        Set<String> keys = new LinkedHashSet<>();
        values.forEach(each -> keys.addAll(each.keySet()));
        Iterator<String> names = RawColumn.names(List.copyOf(keys)).iterator();
        for (String key : keys) {
            String name = names.next();
            String list = SqlList.of(values, each -> DUCKDB.quoteLiteral(each.getOrDefault(key, "")));
            if (columns.stream().noneMatch(own -> own.name().equals(name))) {
                String sql = "nullif([" + list + "][" + file + " + 1], '')";
                columns.add(new RawColumn(name, RawColumn.Source.TEXT, DataType.Scalar.STRING, sql));
            }
        }
    }

    /** What goes after FROM. */
    public String rows() {
        return rows;
    }

    /** The same for a query of one column. DuckDB plans for all of a table's columns, so those of a wide one are copied, some at a time. */
    String rowsWith(RawColumn column) {
        if (columns.size() <= 2 * COLUMNS_AT_ONCE
                || !rows.equals(TABLE)
                || !column.sql().equals(new RawColumn(column.name(), column.source()).sql())) {
            return rows;
        }
        if (!copied.contains(column)) {
            int from = columns.indexOf(column);
            copied = List.copyOf(columns.subList(from, Math.min(columns.size(), from + COLUMNS_AT_ONCE)));
            db.execute("CREATE OR REPLACE TABLE narrow AS SELECT " + SqlList.of(copied, RawColumn::sql) + " FROM "
                    + TABLE);
        }
        return "narrow";
    }

    String limit() {
        return preview ? " LIMIT " + PREVIEWED_ROWS : "";
    }

    /** @param condition on that column alone */
    boolean noRowMeets(RawColumn column, String condition) {
        return db.count(rowsWith(column) + " WHERE " + condition) == 0;
    }

    public long count(String condition) {
        return db.count(rows + " WHERE " + condition);
    }

    /** Adds to the bad rows those for which an expression names a problem. The excused ones are always set aside. */
    public void markBroken(String problem, String isExcused) {
        String separator = String.valueOf(separators.stream().findFirst().orElse(','));
        String cells = SqlList.of(columns, column -> "coalesce(" + column.text() + ", '')");
        badRows.add(
                "FROM (SELECT %s, %s, %3$s AS problem, concat_ws(%4$s, %5$s), %7$s FROM %6$s WHERE %3$s IS NOT NULL)"
                        .formatted(file, line, problem, DUCKDB.quoteLiteral(separator), cells, rows, isExcused));
    }

    /** The first row that meets a condition, as "\"n/a\" in line 12 of sales.csv". */
    Optional<String> example(RawColumn column, String condition) {
        String query = "SELECT %s, %s, left(%s, 81) FROM %s WHERE %s ORDER BY 1, 2 LIMIT 1"
                .formatted(file, line, column.text(), rows, condition);
        return db.query(query).rows().stream()
                .findFirst()
                .map(row -> SourceLine.quote(row.text(2), 80) + " in "
                        + files.type().place(row.count(1)) + " of "
                        + files.files().get((int) row.count(0)).name());
    }

    @Override
    public void close() {
        db.close();
    }
}
