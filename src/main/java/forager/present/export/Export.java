package forager.present.export;

import forager.core.data.Column;
import forager.core.data.RowSink;
import forager.core.data.RowSource;
import forager.core.home.Home;
import forager.core.home.PendingFile;
import forager.core.home.ScratchFolder;
import forager.core.job.Failure;
import forager.core.job.Progress;
import forager.core.sql.TableName;
import forager.engine.Session;
import forager.engine.Table;
import forager.engine.Warehouse;
import forager.engine.duckdb.Appender;
import forager.engine.duckdb.ScratchDb;
import forager.present.results.ResultStore;
import forager.store.Upload;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.Function;

/** Streams rows into a file or a blob. It appears only when it is whole. */
public record Export(Home home) {
    static final String MLTABLE_DATA = "data.parquet";
    static final String MLTABLE_DEFINITION = "MLTable";

    private static final String MLTABLE = """
            $schema: https://azuremlschemas.azureedge.net/latest/MLTable.schema.json
            type: mltable
            paths:
              - file: ./data.parquet
            transformations:
              - read_parquet:
                  include_path_column: false
            """;

    /** Returns the number of rows. */
    public long toFile(RowSource source, Path file, Progress progress) throws IOException {
        return save(source, OptionalLong.empty(), Destination.file(file), progress);
    }

    /** A whole table. It is counted first, which makes the progress true. */
    public long table(Warehouse warehouse, TableName name, Destination destination, Progress progress)
            throws IOException {
        try (Session session = warehouse.open(progress)) {
            progress.step("Counting " + name, 0.2);
            Table table = session.catalog().get(name);
            long rows = table.scan().count(session, List.of()).count(0);
            progress.step("Fetching " + name, 0.85);
            return save(sink -> table.sendTo(session, sink), OptionalLong.of(rows), destination, progress);
        }
    }

    /** @param expected the number of rows, if it is known */
    public long save(RowSource source, OptionalLong expected, Destination destination, Progress progress)
            throws IOException {
        if (destination.blobs().isEmpty()) {
            return write(source, expected, destination.file(), destination.format(), progress);
        }
        Destination.Blobs blobs = destination.blobs().get();
        blobs.store().createContainerIfMissing(blobs.folder().container(), progress);
        try (ScratchFolder scratch = home.scratch()) {
            long rows = write(source, expected, scratch.file(destination.name()), destination.format(), progress);
            new Upload(blobs.store())
                    .run(Upload.select(List.of(scratch.folder()), "", blobs.folder()), blobs.consent(), progress);
            return rows;
        }
    }

    private long write(RowSource source, OptionalLong expected, Path file, FileFormat format, Progress progress)
            throws IOException {
        if (format == FileFormat.MLTABLE) {
            return mlTable(new Counted(source, expected, progress), file, progress);
        }
        if (format == FileFormat.XLSX && expected.isEmpty()) {
            return countedSheet(source, file, progress);
        }
        Counted rows = new Counted(source, expected, progress);
        try (PendingFile pending = new PendingFile(file)) {
            switch (format) {
                case XLSX -> SheetWriter.write(rows, expected.orElseThrow(), pending.path());
                case PARQUET -> parquet(rows, pending.path(), progress);
                case CSV -> text(rows, CsvPrinter::new, pending.path());
                case SPREADSHEET_CSV -> text(rows, SpreadsheetCsvPrinter::new, pending.path());
                case JSON, JSONL -> text(rows, out -> new JsonPrinter(out, format == FileFormat.JSON), pending.path());
                case MLTABLE -> throw new IllegalStateException("An MLTable is a folder");
            }
            progress.checkCancelled();
            pending.publish();
        }
        return rows.count;
    }

    /** Fetches first, so that too many rows are refused before any is written. */
    private long countedSheet(RowSource source, Path file, Progress progress) throws IOException {
        ResultStore store = new ResultStore(home, SheetWriter.MAX_ROWS);
        try {
            new Counted(source, OptionalLong.empty(), progress).sendTo(store);
            store.finish(true);
            SheetWriter.requireRoomFor(store.size() + (store.isCutOff() ? 1 : 0));
            progress.step("Writing " + file.getFileName(), 0.8);
            RowSource stored = store.source(store.columns(), progress);
            return write(stored, OptionalLong.of(store.size()), file, FileFormat.XLSX, progress);
        } finally {
            store.release();
        }
    }

    /** Azure ML reads no nested columns, so they go as JSON text. */
    private long mlTable(Counted rows, Path folder, Progress progress) throws IOException {
        boolean existed = Files.exists(folder);
        try (PendingFile data = new PendingFile(folder.resolve(MLTABLE_DATA));
                PendingFile definition = new PendingFile(folder.resolve(MLTABLE_DEFINITION))) {
            parquet(
                    sink -> rows.sendTo(sink.withColumns(column ->
                            column.kind() == Column.Kind.NESTED ? new Column(column.name(), "string") : column)),
                    data.path(),
                    progress);
            Files.writeString(definition.path(), MLTABLE);
            data.publish();
            definition.publish();
            return rows.count;
        } finally {
            if (!existed) {
                // This leaves a folder that has anything in it.
                folder.toFile().delete();
            }
        }
    }

    private static void text(RowSource rows, Function<Writer, Printer> format, Path file) throws IOException {
        try (Writer out = Files.newBufferedWriter(file)) {
            Printer printer = format.apply(out);
            rows.sendTo(printer);
            printer.finish();
        }
    }

    private void parquet(RowSource rows, Path file, Progress progress) throws IOException {
        try (ScratchDb db = ScratchDb.open(home, progress);
                Appender appender = db.append("exported")) {
            rows.sendTo(appender);
            appender.flush();
            db.writeParquet(appender.query(), file);
        }
    }

    /** Counts the rows on their way, and fails if the source is a statement that has none to give. */
    private static final class Counted implements RowSource {
        private final RowSource source;
        private final OptionalLong expected;
        private final Progress progress;
        private long count = -1;

        Counted(RowSource source, OptionalLong expected, Progress progress) {
            this.source = source;
            this.expected = expected;
            this.progress = progress;
        }

        @Override
        public void sendTo(RowSink sink) throws IOException {
            source.sendTo(RowSink.of(
                    columns -> {
                        count = 0;
                        sink.start(columns);
                    },
                    row -> {
                        if (++count % 1000 == 0 && expected.isPresent()) {
                            progress.advance((double) count / expected.getAsLong());
                        }
                        return sink.accept(row);
                    }));
            if (count < 0) {
                throw new Failure("The statement ran, but it has no rows to save.");
            }
        }
    }
}
