package forager.feature.dashboard;

import static java.util.stream.Collectors.joining;

import forager.core.home.PendingFile;
import forager.core.job.Failure;
import forager.present.export.HtmlPage;
import forager.present.tile.Mark;
import forager.present.tile.PictureSheet;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * A dashboard's answers as a file.
 *
 * @param connection as the reader should know it
 * @param caveat why the figures may not be those of the table as it is; empty if they are
 * @param sql gives a tile's query; empty where that is not known
 */
public record DashboardReport(
        Dashboard dashboard, Analysis analysis, String connection, String caveat, Function<TileAnswer, String> sql) {
    /** @param leftOut is told why a tile has no answer */
    private List<TileAnswer> answers(Consumer<String> leftOut) {
        return dashboard.tiles().stream()
                .flatMap(tile -> attempt(tile.heading(), () -> analysis.tile(dashboard, tile, ""), leftOut).stream())
                .toList();
    }

    private static <T> Optional<T> attempt(String title, Supplier<T> answer, Consumer<String> leftOut) {
        try {
            return Optional.of(answer.get());
        } catch (Failure e) {
            leftOut.accept(title + " is left out. " + e.getMessage());
            return Optional.empty();
        }
    }

    private String selection() {
        String filters = dashboard.chips().isEmpty()
                ? ""
                : "Only rows where " + dashboard.selection().text() + ". ";
        return (filters
                        + dashboard
                                .compared()
                                .map(groups -> "Blue is " + groups.names().get(0) + ", and orange is "
                                        + groups.names().get(1) + ".")
                                .orElse(""))
                .strip();
    }

    public void savePicture(Path file) throws IOException {
        String source = Stream.of(dashboard.subject().describe(), selection(), caveat)
                .filter(text -> !text.isEmpty())
                .collect(joining(" · "));
        PendingFile.write(
                file,
                PictureSheet.png(answers(why -> {
                            throw new Failure(why);
                        })
                        .stream()
                        .map(answer -> new PictureSheet.Entry(
                                answer.tile().heading(), answer.caption() + " · " + source, answer.picture()))
                        .toList()));
    }

    public void savePage(Path file) throws IOException {

        HtmlPage page = new HtmlPage(
                dashboard.heading(),
                ("From " + dashboard.subject().describe() + " on " + connection + ", "
                                + HtmlPage.asOf(analysis.cube().standing().asOf()) + ". " + caveat)
                        .strip());
        page.addNote(dashboard.notes());
        page.addNote(selection());
        List<TileAnswer> answers = answers(page::addNote);
        page.addNote(
                answers.stream().anyMatch(TileAnswer::estimated)
                        ? "≈ marks an estimate. Its interval holds the true figure 95 times in 100."
                        : "");
        analysis.headlines(dashboard)
                .forEach(figure -> page.addFigure(
                        figure.measure().title(),
                        figure.values().stream().map(Mark.Value::brief).collect(joining(" · ")),
                        figure.remark()));
        for (TileAnswer answer : answers) {
            String picture = Base64.getEncoder()
                    .encodeToString(PictureSheet.png(List.of(new PictureSheet.Entry("", "", answer.picture()))));
            page.add(new HtmlPage.Section(
                    answer.tile().heading(), "", answer.caption(), "", picture, answer.rows(), sql.apply(answer)));
        }
        if (!dashboard.pivot().isEmpty()) {
            attempt("The pivot", () -> analysis.pivot(dashboard), page::addNote)
                    .ifPresent(pivot -> page.add(new HtmlPage.Section("Pivot", "", "", "", "", pivot.rows(), "")));
        }
        page.save(file);
    }
}
