package forager.ui.explore;

import forager.explore.Explorer;
import forager.explore.Findings;
import forager.explore.HtmlReport;
import forager.pack.Arguments;
import forager.pack.Exploration;
import forager.pack.Pack;
import forager.ui.common.Site;
import forager.warehouse.Session;
import java.util.List;

/** Saves findings as files. */
record Saving(Site site, Pack pack) {
    void chart(Findings findings) {
        site.desk()
                .questions()
                .fileToSave(findings.exploration().name(), "png")
                .ifPresent(file -> site.desk()
                        .run(
                                "Save " + file.getFileName(),
                                progress -> {
                                    Findings.saveCharts(List.of(findings), file);
                                    return file;
                                },
                                saved -> {}));
    }

    void report(List<Findings> all) {
        site.desk()
                .questions()
                .fileToSave(pack.name() + "-overview", "html")
                .ifPresent(file -> site.desk()
                        .run(
                                "Save " + file.getFileName(),
                                progress -> {
                                    HtmlReport.save(pack, site.title(), all, file);
                                    return file;
                                },
                                saved -> {}));
    }

    /** A result that was cut off is queried again, so that the file is complete. */
    void rows(Findings findings) {
        if (findings.result().cutOff()) {
            query(findings.exploration(), findings.arguments());
        } else {
            site.desk().saveRows(findings.exploration().name(), progress -> findings.result()::sendTo);
        }
    }

    void detail(Findings findings) {
        Exploration detail = pack.exploration(findings.exploration().detail().orElseThrow());
        query(detail, detail.signature().bindKnown(findings.arguments().values()));
    }

    private void query(Exploration exploration, Arguments arguments) {
        site.desk().saveRows(exploration.name(), progress -> sink -> {
            progress.step("Fetching every row");
            try (Session session = site.warehouse().open(progress)) {
                new Explorer(session).stream(exploration, arguments, sink);
            }
        });
    }
}
