package forager.cli;

import forager.app.Transfers;
import forager.app.Workbench;
import forager.core.data.Result;
import forager.core.data.RowSink;
import forager.core.data.RowSource;
import forager.core.job.Consent;
import forager.core.job.Failure;
import forager.core.job.Progress;
import forager.core.job.Quantities;
import forager.present.export.Printer;
import forager.present.export.TransferRows;
import forager.store.Storage;
import forager.store.TransferReport;
import java.io.Console;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicBoolean;

/** What a command uses while its job runs. */
record CommandContext(
        Workbench workbench,
        Terminal terminal,
        ProgressPrinter progressPrinter,
        Progress progress,
        Printer.Format format) {
    void say(String message) {
        progressPrinter.hideStatus();
        terminal.err().println(message);
    }

    Consent consent(boolean replace) {
        return replace
                ? Consent.GIVEN
                : question -> {
                    Console console = terminal.console()
                            .orElseThrow(
                                    () -> new Failure(question + " It stays as it is. To replace it, add --replace."));
                    String answer = progressPrinter.ask(() -> console.readLine("%s Replace? [y/N] ", question));
                    if (answer == null || !answer.strip().matches("(?i)y(es)?")) {
                        throw new CancellationException();
                    }
                };
    }

    void print(Result result) throws IOException {
        print("", result::sendTo);
    }

    /** Prints the rows after the lead. Returns false, having printed neither, if there is no result. */
    boolean print(String lead, RowSource rows) throws IOException {
        Printer out = format.printer(terminal.out());
        AtomicBoolean started = new AtomicBoolean();
        rows.sendTo(RowSink.of(
                columns -> {
                    progressPrinter.hideStatus();
                    started.set(true);
                    terminal.out().write(lead);
                    out.start(columns);
                },
                out));
        if (started.get()) {
            out.finish();
        }
        return started.get();
    }

    void transfer(Transfers.Transfer transfer, Storage storage, boolean replace) throws IOException {
        TransferReport report = workbench.transfers().run(transfer, storage.store(), consent(replace), progress);
        print(TransferRows.of(report));
        say(report.summary());
    }

    void save(RowSource rows, Path file) throws IOException {
        saved(workbench.export().toFile(rows, file, progress), file);
    }

    void saved(long rows, Object where) {
        say("Saved " + Quantities.count(rows, "row") + " to " + where);
    }
}
