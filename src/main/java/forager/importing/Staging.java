package forager.importing;

import static forager.script.Dialect.LOCAL;
import static java.util.stream.Collectors.joining;

import forager.ingest.ReadOptions;
import forager.ingest.TextFiles;
import forager.job.Failure;
import forager.job.Progress;
import forager.job.Quantities;
import forager.warehouse.DataType;
import forager.warehouse.local.LocalSession;
import forager.workspace.Home;
import forager.workspace.Scratch;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;

/** A DuckDB of its own, in whose table {@link #TABLE} the files' rows are gathered as the files have them. */
final class Staging implements AutoCloseable {
    static final String TABLE = "raw";
    /** Holds each row's file. No column that {@link RawColumn#names} gives has a space. */
    static final String FILE = "\"forager file\"";

    static final int PREVIEWED_ROWS = 10_000;
    private static final int PREVIEWED_CHARACTERS = 20_000_000;

    final Scratch scratch;
    final LocalSession engine;
    final ImportOptions options;
    final Progress progress;
    /** What the user should know of how the files were read. */
    final Set<String> notes = new LinkedHashSet<>();

    final List<RawColumn> columns = new ArrayList<>();
    final boolean preview;
    /** These hint at the decimal mark. */
    final Set<Character> separators = new HashSet<>();

    boolean fromSheets;

    /** A file as plain UTF-8. */
    record Text(Path file, boolean whole) {}

    /** @param preview whether only the first rows of the first file are read */
    Staging(Home home, ImportOptions options, boolean preview, Progress progress) throws IOException {
        this.options = options;
        this.preview = preview;
        this.progress = progress;
        this.scratch = home.scratch();
        this.engine = LocalSession.scratch(scratch, progress);
    }

    void read(Home home, ImportFiles files) throws IOException {
        engine.execute("SET TimeZone = 'UTC'");
        // In a file, the rows are compressed.
        engine.execute("ATTACH " + LOCAL.text(scratch.file("staging.duckdb").toString()));
        engine.execute("USE staging");
        List<ImportFiles.Part> parts = preview ? files.parts().subList(0, 1) : files.parts();
        switch (files.format()) {
            case CSV, XLSX -> new CsvReading(this, home).read(parts, files.format());
            case JSON -> new JsonReading(this).read(parts);
            case PARQUET -> new ParquetReading(this).read(parts);
        }
        addFolderValues(parts);
        if (!files.ignored().isEmpty()) {
            notes.add("Not imported, because they are of no known kind: " + Quantities.some(files.ignored()) + ".");
        }
    }

    String limit() {
        return preview ? " LIMIT " + PREVIEWED_ROWS : "";
    }

    static String fileOf(ImportFiles.Part part) {
        return LOCAL.text(part.path().toString());
    }

    /** @param name for the copy, if one is needed */
    Text text(ImportFiles.Part part, String name) throws IOException {
        ReadOptions.Encoding encoding = options.read().encoding();
        if (!part.isGzipped() && encoding == ReadOptions.Encoding.UTF_8) {
            return new Text(part.path(), true);
        }
        try (InputStream file = Files.newInputStream(part.path());
                InputStream in = part.isGzipped() ? new GZIPInputStream(file, 1 << 16) : file) {
            Path copy = scratch.file(name);
            return new Text(
                    copy,
                    TextFiles.copyAsUtf8(
                            in, encoding, copy, preview ? PREVIEWED_CHARACTERS : Long.MAX_VALUE, progress));
        } catch (ZipException | EOFException e) {
            throw new Failure("the gzip data is damaged or cut short. Download it again.", e);
        }
    }

    static Failure in(ImportFiles.Part part, Failure failure) {
        return new Failure("In " + part.name() + ", " + TextFiles.inPlainWords(failure.getMessage()), failure);
    }

    /** The files of one table have the same columns, in any order. */
    static void requireSameColumns(ImportFiles.Part first, List<String> expected, List<String> found) {
        List<String> odd = Stream.concat(expected.stream(), found.stream())
                .filter(name -> !expected.contains(name) || !found.contains(name))
                .toList();
        if (!odd.isEmpty()) {
            throw new Failure("the columns are not those of " + first.name() + ": only one of the two has "
                    + Quantities.some(odd) + ". Import them into separate tables.");
        }
    }

    /** A column that the files have themselves is left as they have it. */
    private void addFolderValues(List<ImportFiles.Part> parts) {
        List<String> keys = parts.stream()
                .flatMap(part -> part.folderValues().keySet().stream())
                .distinct()
                .toList();
        List<String> names = RawColumn.names(keys);
        for (int i = 0; i < keys.size(); i++) {
            String key = keys.get(i);
            RawColumn column = new RawColumn(names.get(i), RawColumn.Origin.TEXT, DataType.Scalar.STRING);
            if (columns.stream().noneMatch(own -> own.name().equals(column.name()))) {
                String values = parts.stream()
                        .map(part -> "(" + fileOf(part) + ", "
                                + LOCAL.text(part.folderValues().getOrDefault(key, "")) + ")")
                        .collect(joining(", "));
                engine.execute("ALTER TABLE " + TABLE + " ADD " + column.sql() + " VARCHAR");
                engine.execute("UPDATE " + TABLE + " SET " + column.sql() + " = nullif(folders.text, '') FROM (VALUES "
                        + values + ") folders(path, text) WHERE folders.path = " + FILE);
                columns.add(column);
            }
        }
    }

    long count(String condition) {
        return engine.row("SELECT count(*) FROM " + TABLE + " WHERE " + condition)
                .count(0);
    }

    /** The first row that meets a condition, as "\"n/a\" in row 12 of sales.csv". */
    Optional<String> example(RawColumn column, String condition) {
        // Not rowid, which a column of that name would hide.
        String numbered = " FROM (SELECT *, row_number() OVER () AS \"forager row\" FROM " + TABLE + ") WHERE ";
        return engine
                .query("SELECT \"forager row\", " + FILE + ", left(" + column.sql() + "::VARCHAR, 80)" + numbered
                        + condition + " ORDER BY 1 LIMIT 1")
                .rows()
                .stream()
                .findFirst()
                .map(row -> "\"" + row.text(2).replaceAll("\\p{Cc}", " ") + "\" in row "
                        + Quantities.exact(engine.row("SELECT count(*)" + numbered + FILE + " = "
                                        + LOCAL.text(row.text(1)) + " AND \"forager row\" <= " + row.count(0))
                                .count(0))
                        + " of " + Path.of(row.text(1)).getFileName());
    }

    @Override
    public void close() {
        try (scratch) {
            engine.close();
        }
    }
}
