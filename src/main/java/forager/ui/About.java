package forager.ui;

import static forager.ui.common.Controls.paragraph;
import static java.nio.charset.StandardCharsets.UTF_8;

import atlantafx.base.theme.Styles;
import forager.app.Diagnostics;
import forager.core.home.PendingFile;
import forager.core.job.Job;
import forager.core.job.Work;
import forager.ui.common.AppContext;
import forager.ui.common.Jobs;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import javafx.scene.control.ButtonType;
import javafx.scene.image.ImageView;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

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
