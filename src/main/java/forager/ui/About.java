package forager.ui;

import static forager.ui.common.Controls.button;
import static forager.ui.common.Controls.code;
import static forager.ui.common.Controls.copy;
import static forager.ui.common.Controls.named;
import static forager.ui.common.Controls.paragraph;
import static java.nio.charset.StandardCharsets.UTF_8;

import atlantafx.base.theme.Styles;
import forager.app.Diagnostics;
import forager.core.home.ActivityLog;
import forager.core.home.PendingFile;
import forager.core.job.Job;
import forager.core.job.Work;
import forager.ui.common.AppContext;
import forager.ui.common.Jobs;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.ButtonType;
import javafx.scene.control.Dialog;
import javafx.scene.control.TextArea;
import javafx.scene.image.ImageView;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** What this Forager is, for the user and for a bug report. */
final class About {
    private About() {}

    static void open(AppContext app) {
        ImageView icon = new ImageView(Theme.icon());
        icon.setFitWidth(72);
        icon.setFitHeight(72);
        VBox text = new VBox(6, paragraph("A desktop workbench for analysts whose data is in Hive."));
        Path home = app.workbench().home().folder();
        String licence =
                "Licensed under Apache-2.0. An installed Forager has its libraries' notices in its folder, under notices.";
        Stream.of(Diagnostics.platform(), "Your settings and the Local warehouse are in " + home, licence)
                .forEach(line -> text.getChildren().add(paragraph(line, Styles.TEXT_MUTED)));
        app.dialogs()
                .dialog(Diagnostics.version(), new HBox(16, icon, text), ButtonType.CLOSE)
                .show();
    }

    static void showLog(AppContext app) {
        ActivityLog log = app.workbench().log();
        app.scope().runMinor("Reading the log", progress -> Map.entry(log.file(), log.read()), found -> {
            TextArea text = named("activity-log", code(found.getValue()));

            text.setPrefHeight(420);
            Node about = paragraph(
                    "It has steps, tables' names and errors' codes, and no secret or row. It is kept in "
                            + found.getKey(),
                    Styles.TEXT_MUTED);
            Node copy = button("copy-log", "Copy all", Feather.COPY, () -> copy(found.getValue()));
            Dialog<ButtonType> dialog = app.dialogs().dialog("Log", new VBox(8, about, text, copy), ButtonType.CLOSE);
            dialog.getDialogPane().setPrefWidth(1000);
            dialog.show();
            text.end();
        });
    }

    static void exportDiagnostics(AppContext app) {
        List<Job<?>> jobs =
                app.jobs().entries().stream().<Job<?>>map(Jobs.Entry::job).toList();
        app.dialogs().fileToSave("forager-diagnostics", "txt").ifPresent(file -> {
            Work<String> saving = progress -> {
                PendingFile.write(
                        file, Diagnostics.report(app.workbench(), jobs).getBytes(UTF_8));
                return "Saved " + file + ". It has no secret, address, name, query or row in it.";
            };
            app.scope().runMinor("Export diagnostics", saving, app.scope()::warn);
        });
    }
}
