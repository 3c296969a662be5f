package forager.ui.explore;

import forager.core.job.Work;
import forager.engine.Session;
import forager.feature.explore.ExplorationResult;
import forager.feature.explore.Explorer;
import forager.feature.explore.HtmlReport;
import forager.feature.pack.Arguments;
import forager.feature.pack.Exploration;
import forager.feature.pack.Pack;
import forager.ui.common.ViewContext;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Saves the results of explorations as files. */
record ExplorationSaver(ViewContext context, Pack pack) {
    @FunctionalInterface
    private interface Writer {
        void write(Path file) throws IOException;
    }

    void chart(ExplorationResult result) {
        save(result.exploration().name(), "png", file -> ExplorationResult.saveCharts(List.of(result), file));
    }

    void report(List<ExplorationResult> all) {
        String connection = context.connection().title();
        save(pack.name() + "-overview", "html", file -> HtmlReport.save(pack, connection, all, file));
    }

    private void save(String name, String extension, Writer writer) {
        context.dialogs().fileToSave(name, extension).ifPresent(file -> {
            Work<Path> saving = progress -> {
                writer.write(file);
                return file;
            };
            context.scope().run("Save " + file.getFileName(), saving, saved -> {});
        });
    }

    /** A result that was cut off is queried again, so that the file is complete. */
    void rows(ExplorationResult found) {
        if (found.result().cutOff() && !found.filtering().applied().isEmpty()) {
            context.rowSaver().save(found.exploration().name(), progress -> sink -> {
                try (Session session = context.connection().warehouse().open(progress)) {
                    new Explorer(session).send(found.sql(), sink);
                }
            });
        } else if (found.result().cutOff()) {
            query(found.exploration(), found.arguments());
        } else {
            context.rowSaver().save(found.exploration().name(), progress -> found.result()::sendTo);
        }
    }

    void detail(ExplorationResult result) {
        Exploration detail = pack.exploration(result.exploration().detail().orElseThrow());
        query(detail, detail.signature().bindKnown(result.arguments().values()));
    }

    private void query(Exploration exploration, Arguments arguments) {
        context.rowSaver().save(exploration.name(), progress -> sink -> {
            progress.step("Fetching every row", 0.9);
            try (Session session = context.connection().warehouse().open(progress)) {
                new Explorer(session).stream(exploration, arguments, sink);
            }
        });
    }
}
