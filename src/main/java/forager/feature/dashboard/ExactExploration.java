package forager.feature.dashboard;

import forager.core.data.Column;
import forager.core.data.Result;
import forager.core.filter.Field;
import forager.core.filter.Filter;
import forager.core.job.Progress;
import forager.engine.Table;
import forager.feature.cube.Axis;
import forager.feature.cube.Cube;
import forager.feature.cube.CubeDemand;
import forager.feature.cube.Cubes;
import forager.feature.cube.Glance;
import forager.feature.cube.Measure;
import forager.feature.cube.PieceScan;
import forager.feature.cube.Subject;
import forager.feature.cube.Survey;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A table's figures by some dimensions, with no estimates, for the command line.
 *
 * @param by the dimensions as they were written; none to have them proposed
 * @param measures as they were written
 * @param where a filter for every dimension
 */
public record ExactExploration(
        Cubes cubes, Subject subject, List<String> by, List<String> measures, String where, boolean fresh) {
    /** It holds a cube, so it must be closed. */
    public record Outcome(Map<String, Result> listings, DashboardReport report) implements AutoCloseable {
        @Override
        public void close() {
            report.analysis().cube().close();
        }
    }

    /** @param notes is told what a reader of the figures should know */
    public Outcome run(Consumer<String> notes, Progress progress) throws IOException {
        Survey survey = cubes.survey(subject, progress);
        List<Column> columns = survey.columns();
        Filter filter = Filter.parse(where, columns);
        List<String> names = (measures.isEmpty() ? List.of("count") : measures)
                .stream().map(String::strip).distinct().toList();
        List<Measure> figures =
                names.stream().map(name -> Measure.parse(name, columns)).toList();
        Map<String, Axis> axes = new LinkedHashMap<>();
        by.forEach(name -> axes.put(name.strip(), Axis.natural(Field.parse(name, columns))));
        Optional<Glance> glance = by.isEmpty() ? Optional.of(cubes.glance(survey, progress)) : Optional.empty();
        Dashboard shown = glance.map(first -> Proposal.of(survey, first))
                .orElseGet(() -> Dashboard.empty(subject, columns)
                        .withTiles(axes.values().stream().map(DashboardTile::of).toList()));
        shown = shown.measuring(
                figures.get(0),
                Stream.concat(shown.headlines().stream(), figures.stream())
                        .distinct()
                        .toList());
        if (by.isEmpty()) {
            shown.tiles().stream()
                    .filter(tile -> tile.kind() != DashboardTile.Kind.MAP)
                    .flatMap(tile -> tile.axes().stream())
                    .forEach(axis -> axes.put(axis.field().toString(), axis));
        }
        List<CubeDemand.View> views = Stream.concat(
                        axes.values().stream().map(axis -> new CubeDemand.View(List.of(axis), figures)),
                        shown.demand().views().stream())
                .distinct()
                .toList();

        Cubes.Manner manner = new Cubes.Manner(fresh, Optional.empty(), glance, Optional.empty());
        Optional<Cube> unfiltered = unfiltered(
                survey, new CubeDemand(views, List.of(), List.of(filter), /* exact= */ true), manner, progress);
        Survey read = unfiltered.isPresent() ? survey : survey.filtered(filter.text());
        Cube cube = unfiltered.isPresent()
                ? unfiltered.get()
                : cubes.scan(read, new CubeDemand(views, List.of(), List.of(), /* exact= */ true), manner, progress);
        try {
            Filter applied = unfiltered.isPresent() ? filter : Filter.all();
            Dashboard dashboard = shown.of(read.subject())
                    .withChips(applied.equals(Filter.all()) ? List.of() : List.of(Chip.typed(applied)));
            Analysis analysis = new Analysis(cube);
            if (cube.standing().asOf().isBefore(survey.time().minusMillis(1))) {
                notes.accept("Counts that were kept are used for the rows that have not changed.");
            }
            Map<String, Result> listings = new LinkedHashMap<>();
            axes.forEach((name, axis) -> listings.put(name, analysis.listing(axis, figures, names, applied, notes)));

            return new Outcome(
                    listings,
                    new DashboardReport(
                            dashboard,
                            analysis,
                            cubes.warehouse().name(),
                            survey.notes().caveat(),
                            answer -> answer.sql(dashboard, cubes, read)));
        } catch (RuntimeException e) {
            cube.close();
            throw e;
        }
    }

    /** Counts of all the rows answer other filters later, so they are made unless the filter saves reading or adds to the cube. */
    private Optional<Cube> unfiltered(Survey survey, CubeDemand demand, Cubes.Manner manner, Progress progress)
            throws IOException {
        Set<Field> shown = demand.views().stream()
                .flatMap(view -> view.axes().stream())
                .map(Axis::field)
                .collect(Collectors.toSet());
        List<Column> partitioning = survey.table().map(Table::partitionColumns).orElse(List.of());
        Filter filter = demand.filters().get(0);
        boolean worthKeeping = !survey.version().isEmpty()
                && filter.tests()
                        .allMatch(test -> shown.contains(test.field())
                                && !partitioning.contains(test.field().column()));
        if (filter.equals(Filter.all())) {
            return Optional.empty();
        }
        try {
            return worthKeeping || (!fresh && cubes.toRead(survey, demand).isEmpty())
                    ? Optional.of(cubes.scan(survey, demand, manner, progress))
                    : Optional.empty();
        } catch (PieceScan.TooManyCellsException tooLargeUnfiltered) {
            return Optional.empty();
        }
    }
}
