package forager.export;

import forager.job.BadRequest;
import forager.job.Failure;
import forager.job.Progress;
import forager.script.TableName;
import forager.warehouse.Column;
import forager.warehouse.Row;
import forager.warehouse.RowSink;
import forager.warehouse.Session;
import forager.warehouse.Warehouse;
import forager.warehouse.local.Appender;
import forager.warehouse.local.LocalSession;
import forager.workspace.Home;
import forager.workspace.PendingFile;
import forager.workspace.Scratch;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.LongConsumer;

/** Streams rows into a file, whose extension gives the format. The file appears only when it is whole. */
public final class Export {
    /** Rows that can be sent to a sink, once. */
    @FunctionalInterface
    public interface Source {
        void sendTo(RowSink sink) throws IOException;
    }

    private final Home home;

    public Export(Home home) {
        this.home = home;
    }

    /** Refuses an unknown format before any work is done. */
    public static String formatOf(Path file) {
        String extension = file.toString().replaceFirst("(?s).*\\.", "").toLowerCase(Locale.ROOT);
        if (!Set.of("csv", "json", "parquet").contains(extension)) {
            throw new BadRequest(
                    "Cannot tell which format to give " + file + ". End its name in .csv, .json or .parquet.");
        }
        return extension;
    }

    /** Returns the number of rows. */
    public long toFile(Source source, Path file, Progress progress) throws IOException {
        String format = formatOf(file);
        try (PendingFile pending = new PendingFile(file)) {
            long rows = format.equals("parquet")
                    ? parquet(source, pending.path(), progress)
                    : text(source, format.equals("csv") ? Printer.Format.CSV : Printer.Format.JSON, pending.path());
            progress.checkCancelled();
            pending.publish();
            return rows;
        }
    }

    /** A whole table, whose known size makes the progress true. */
    public long table(Warehouse warehouse, TableName table, long expectedRows, Path file, Progress progress)
            throws IOException {
        progress.step("Fetching " + table);
        try (Session session = warehouse.open(progress)) {
            String query = "SELECT * FROM " + session.dialect().name(table);
            return toFile(
                    sink -> session.run(
                            query, new Counter(sink, rows -> progress.advance((double) rows / expectedRows))),
                    file,
                    progress);
        }
    }

    private static long text(Source source, Printer.Format format, Path file) throws IOException {
        try (Writer out = Files.newBufferedWriter(file)) {
            Printer printer = format.printer(out);
            long rows = count(source, printer);
            printer.finish();
            return rows;
        }
    }

    private long parquet(Source source, Path file, Progress progress) throws IOException {
        try (Scratch scratch = home.scratch();
                LocalSession engine = LocalSession.scratch(scratch, progress)) {
            long rows;
            try (Appender appender = engine.append("exported")) {
                rows = count(source, appender);
                appender.finish();
            }
            engine.writeParquet("FROM exported", file);
            return rows;
        }
    }

    private static long count(Source source, RowSink sink) throws IOException {
        Counter counter = new Counter(sink, rows -> {});
        source.sendTo(counter);
        if (counter.rows < 0) {
            throw new Failure("The statement ran, but it has no rows to save.");
        }
        return counter.rows;
    }

    private static final class Counter implements RowSink {
        private final RowSink sink;
        private final LongConsumer listener;
        private long rows = -1;

        Counter(RowSink sink, LongConsumer listener) {
            this.sink = sink;
            this.listener = listener;
        }

        @Override
        public void start(List<Column> columns) throws IOException {
            rows = 0;
            sink.start(columns);
        }

        @Override
        public boolean accept(Row row) throws IOException {
            listener.accept(++rows);
            return sink.accept(row);
        }
    }
}
