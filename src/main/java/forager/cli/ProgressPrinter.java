package forager.cli;

import forager.core.job.JobLog;
import forager.core.job.Progress;
import forager.core.job.Quantities;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Shows a job on stderr: its steps, and a status line that is redrawn on a terminal and in a log is written now and then, if it has changed. */
final class ProgressPrinter {

    private static final int WIDTH = 110;

    private final Terminal terminal;
    private final boolean verbose;
    private final Progress progress;
    private final Duration logEvery;
    private long linesShown;
    private long lastStatusNanos = System.nanoTime();
    private String lastStatus = "";
    private int drawn;
    private boolean resultsOnScreen;

    ProgressPrinter(Terminal terminal, boolean verbose, Progress progress, Duration logEvery) {
        this.logEvery = logEvery;
        this.terminal = terminal;
        this.verbose = verbose;
        this.progress = progress;
    }

    synchronized void tick() {
        showLog();
        String status = describe(progress.status());
        if (terminal.console().isPresent()) {
            if (!resultsOnScreen) {
                erase();
                String line =
                        "  " + (status.isEmpty() ? "working" : status.substring(0, Math.min(status.length(), WIDTH)));
                terminal.err().print(line);
                terminal.err().flush();
                drawn = line.length();
            }
        } else if (System.nanoTime() - lastStatusNanos >= logEvery.toNanos()
                && !status.isEmpty()
                && !status.equals(lastStatus)) {
            terminal.err().println("  " + status);
            lastStatus = status;
            lastStatusNanos = System.nanoTime();
        }
    }

    /** Prints the pending log lines, and hides the status line until the next step. */
    synchronized void hideStatus() {
        showLog();
        erase();
        resultsOnScreen = true;
    }

    synchronized <T> T ask(Supplier<T> question) {
        hideStatus();
        return question.get();
    }

    private void showLog() {
        for (JobLog.Line line : progress.lines().after(linesShown)) {
            linesShown = line.number();
            if (verbose || line.kind() != JobLog.Kind.DETAIL) {
                erase();
                terminal.err().println(line.text());
            }
            resultsOnScreen &= line.kind() != JobLog.Kind.STEP;
        }
    }

    private void erase() {
        if (drawn > 0) {
            terminal.err().print("\r" + " ".repeat(drawn) + "\r");
            terminal.err().flush();
            drawn = 0;
        }
    }

    private static String describe(Progress.Status status) {
        List<String> parts = new ArrayList<>();
        status.fraction().ifPresent(fraction -> parts.add((int) (fraction * 100) + "%"));
        status.vertices()
                .forEach(vertex -> parts.add(
                        vertex.name() + " " + vertex.completed() + "/" + (vertex.total() < 0 ? "?" : vertex.total())));
        if (!status.detail().isEmpty()) {
            parts.add(status.detail());
        }
        status.timeLeft().ifPresent(left -> parts.add("about " + Quantities.time(left) + " left"));
        return String.join("  ", parts);
    }
}
