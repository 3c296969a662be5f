package forager.ui.jobs;

import static java.util.stream.Collectors.joining;

import forager.core.job.Job;
import forager.core.job.JobLog;
import forager.ui.common.Controls;
import forager.ui.common.DialogService;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import javafx.scene.control.ButtonType;
import javafx.scene.control.Dialog;
import javafx.scene.control.TextArea;

/** A job's steps and the server's log, followed live. */
final class LogView {
    private static final DateTimeFormatter CLOCK =
            DateTimeFormatter.ofPattern("HH:mm:ss").withZone(ZoneId.systemDefault());

    private LogView() {}

    static void open(Job<?> job, DialogService dialogs) {
        TextArea text = Controls.named("job-log", Controls.code(""));
        text.setPrefRowCount(24);
        AtomicLong shown = new AtomicLong();
        Controls.whileShown(text, () -> {
            List<JobLog.Line> fresh = job.progress().lines().after(shown.get());
            if (!fresh.isEmpty()) {
                shown.set(fresh.get(fresh.size() - 1).number());
                text.appendText(fresh.stream()
                        .map(line -> CLOCK.format(line.time()) + "  " + line.text() + "\n")
                        .collect(joining()));
            }
        });
        Dialog<ButtonType> dialog = dialogs.panel(job.name(), text);
        dialog.getDialogPane().setPrefWidth(920);

        dialog.setOnHidden(event -> dialog.getDialogPane().setContent(null));
        dialog.show();
    }
}
