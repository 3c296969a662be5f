package forager.ui.explore;

import forager.explore.Explorer;
import forager.explore.Findings;
import forager.explore.HtmlReport;
import forager.job.Progress;
import forager.pack.Arguments;
import forager.pack.Exploration;
import forager.pack.Pack;
import forager.ui.common.Site;
import forager.warehouse.Session;
import java.io.IOException;
import java.nio.file.Path;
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
            save(
                    findings.exploration(),
                    (file, progress) ->
                            site.desk().workbench().export().toFile(findings.result()::sendTo, file, progress));
        }
    }

    void detail(Findings findings) {
        Exploration detail = pack.exploration(findings.exploration().detail().orElseThrow());
        query(detail, detail.signature().bindKnown(findings.arguments().values()));
    }

    private void query(Exploration exploration, Arguments arguments) {
        save(exploration, (file, progress) -> {
            progress.step("Fetching every row");
            try (Session session = site.warehouse().open(progress)) {
                return site.desk()
                        .workbench()
                        .export()
                        .toFile(sink -> new Explorer(session).stream(exploration, arguments, sink), file, progress);
            }
        });
    }

    private interface Writing {
        long to(Path file, Progress progress) throws IOException;
    }

    private void save(Exploration exploration, Writing writing) {
        site.desk()
                .questions()
                .fileToSave(exploration.name(), "csv", "parquet", "xlsx", "jsonl", "json")
                .ifPresent(file -> site.desk()
                        .run("Save " + file.getFileName(), progress -> writing.to(file, progress), rows -> {}));
    }
}
