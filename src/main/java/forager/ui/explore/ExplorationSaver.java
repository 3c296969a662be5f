package forager.ui.explore;

import forager.engine.Session;
import forager.feature.explore.ExplorationResult;
import forager.feature.explore.Explorer;
import forager.feature.explore.HtmlReport;
import forager.feature.pack.Arguments;
import forager.feature.pack.Exploration;
import forager.feature.pack.Pack;
import forager.ui.common.ConnectionContext;
import java.util.List;

/** Saves findings as files. */
record ExplorationSaver(ConnectionContext site, Pack pack) {
    void chart(ExplorationResult findings) {
        site.app()
                .dialogs()
                .fileToSave(findings.exploration().name(), "png")
                .ifPresent(file -> site.app()
                        .run(
                                "Save " + file.getFileName(),
                                progress -> {
                                    ExplorationResult.saveCharts(List.of(findings), file);
                                    return file;
                                },
                                saved -> {}));
    }

    void report(List<ExplorationResult> all) {
        site.app()
                .dialogs()
                .fileToSave(pack.name() + "-overview", "html")
                .ifPresent(file -> site.app()
                        .run(
                                "Save " + file.getFileName(),
                                progress -> {
                                    HtmlReport.save(pack, site.title(), all, file);
                                    return file;
                                },
                                saved -> {}));
    }

    /** A result that was cut off is queried again, so that the file is complete. */
    void rows(ExplorationResult findings) {
        if (findings.result().cutOff()) {
            query(findings.exploration(), findings.arguments());
        } else {
            site.app().saveRows(findings.exploration().name(), progress -> findings.result()::sendTo);
        }
    }

    void detail(ExplorationResult findings) {
        Exploration detail = pack.exploration(findings.exploration().detail().orElseThrow());
        query(detail, detail.signature().bindKnown(findings.arguments().values()));
    }

    private void query(Exploration exploration, Arguments arguments) {
        site.app().saveRows(exploration.name(), progress -> sink -> {
            progress.step("Fetching every row");
            try (Session session = site.warehouse().open(progress)) {
                new Explorer(session).stream(exploration, arguments, sink);
            }
        });
    }
}
