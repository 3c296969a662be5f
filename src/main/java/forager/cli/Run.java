package forager.cli;

import forager.export.Printer;
import forager.export.Reports;
import forager.job.Consent;
import forager.job.Failure;
import forager.job.Progress;
import forager.job.Quantities;
import forager.storage.Storage;
import forager.storage.TransferReport;
import forager.warehouse.Result;
import forager.warehouse.RowSink;
import forager.warehouse.RowSource;
import forager.workbench.Transfers;
import forager.workbench.Workbench;
import java.io.Console;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicBoolean;

/** One command's surroundings while its job runs. */
record Run(Workbench workbench, Terminal terminal, Reporter reporter, Progress progress, Printer.Format format) {
    void say(String message) {
        reporter.giveWay();
        terminal.err().println(message);
    }

    Consent consent(boolean replace) {
        return replace
                ? Consent.GIVEN
                : question -> {
                    Console console = terminal.console()
                            .orElseThrow(
                                    () -> new Failure(question + " It stays as it is. To replace it, add --replace."));
                    String answer = reporter.ask(() -> console.readLine("%s Replace? [y/N] ", question));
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
        Printer printer = format.printer(terminal.out());
        AtomicBoolean started = new AtomicBoolean();
        rows.sendTo(RowSink.of(
                columns -> {
                    reporter.giveWay();
                    started.set(true);
                    terminal.out().write(lead);
                    printer.start(columns);
                },
                printer));
        if (started.get()) {
            printer.finish();
        }
        return started.get();
    }

    void transfer(Transfers.Transfer transfer, Storage storage, boolean replace) throws IOException {
        TransferReport report = workbench.transfers().run(transfer, storage.store(), consent(replace), progress);
        print(Reports.of(report));
        say(report.summary());
    }

    void save(RowSource rows, Path file) throws IOException {
        saved(workbench.export().toFile(rows, file, progress), file);
    }

    void saved(long rows, Object where) {
        say("Saved " + Quantities.count(rows, "row") + " to " + where);
    }
}
