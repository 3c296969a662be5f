package forager.feature.dashboard;

import forager.core.data.Column;
import forager.core.filter.Field;
import forager.core.filter.Filter;
import forager.core.filter.TimePart;
import forager.core.job.BadRequest;
import forager.core.sql.TableName;
import forager.feature.cube.Axis;
import forager.feature.cube.CubeDemand;
import forager.feature.cube.Measure;
import forager.feature.cube.Subject;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What is shown of a subject, and what is selected in it. It holds no answers.
 *
 * @param columns the subject's
 * @param measure of the tiles that have none of their own
 */
public record Dashboard(
        String title,
        String notes,
        Subject subject,
        List<Column> columns,
        List<Measure> headlines,
        Measure measure,
        List<DashboardTile> tiles,
        List<Chip> chips,
        Optional<Groups> compared,
        Pivot pivot) {
    public static final int MAX_TILES = 24;
    private static final int LIKELY_COLUMNS = 4;

    public Dashboard {
        if (tiles.size() > MAX_TILES) {
            throw new BadRequest("A dashboard has at most " + MAX_TILES + " tiles.");
        }
    }

    public static Dashboard empty(Subject subject, List<Column> columns) {
        return new Dashboard(
                "",
                "",
                subject,
                columns,
                List.of(Measure.COUNT),
                Measure.COUNT,
                List.of(),
                List.of(),
                Optional.empty(),
                Pivot.NONE);
    }

    public String heading() {
        return title.isEmpty() ? subject.tableName().map(TableName::toString).orElse("A query's result") : title;
    }

    public Dashboard named(String otherTitle, String otherNotes) {
        return new Dashboard(
                otherTitle, otherNotes, subject, columns, headlines, measure, tiles, chips, compared, pivot);
    }

    public Dashboard of(Subject other) {
        return new Dashboard(title, notes, other, columns, headlines, measure, tiles, chips, compared, pivot);
    }

    public Dashboard measuring(Measure other, List<Measure> otherHeadlines) {
        return new Dashboard(title, notes, subject, columns, otherHeadlines, other, tiles, chips, compared, pivot);
    }

    /** The selection on a tile that has gone still filters the rest. */
    public Dashboard withTiles(List<DashboardTile> others) {
        return new Dashboard(
                title, notes, subject, columns, headlines, measure, List.copyOf(others), chips, compared, pivot);
    }

    public Dashboard withChips(List<Chip> others) {
        return new Dashboard(
                title, notes, subject, columns, headlines, measure, tiles, List.copyOf(others), compared, pivot);
    }

    public Dashboard comparing(Optional<Groups> groups) {
        return new Dashboard(title, notes, subject, columns, headlines, measure, tiles, chips, groups, pivot);
    }

    public Dashboard withPivot(Pivot other) {
        return new Dashboard(title, notes, subject, columns, headlines, measure, tiles, chips, compared, other);
    }

    public Optional<Chip> chipOf(DashboardTile tile) {
        return chips.stream().filter(chip -> chip.tile().equals(tile.key())).findFirst();
    }

    /** @param old empty to add one, and {@code chip} to remove one */
    public Dashboard replacing(Optional<Chip> old, Optional<Chip> chip) {
        return withChips(Chip.replaced(chips, old, chip));
    }

    /** The rows that every chip lets through. */
    public Filter selection() {
        return Filter.allOf(chips.stream().map(Chip::rows).toList());
    }

    /** The same, and where two groups are compared, only the rows of those. */
    public Filter selectedRows() {
        return selection()
                .and(compared.map(groups -> Filter.anyOf(groups.both())).orElse(Filter.all()));
    }

    /** The rows that a tile counts. */
    public Filter selectionFor(DashboardTile tile) {
        return Filter.allOf(chips.stream()
                .map(chip -> chip.tile().equals(tile.key()) ? chip.zoom() : chip.rows())
                .toList());
    }

    /** What the rows can be grouped by, with those that the tiles show first. */
    public List<Field> fields() {
        List<Field> shown = tiles.stream()
                .flatMap(tile -> tile.axes().stream())
                .map(Axis::field)
                .toList();
        Stream<Field> all = columns.stream().filter(DashboardTile::isShowable).flatMap(column -> {
            boolean time = column.kind().isTime()
                    || shown.stream()
                            .anyMatch(field -> field.column().equals(column)
                                    && field.part().isPresent());
            return time
                    ? Stream.of(TimePart.values())
                            .filter(part -> part != TimePart.HOUR || column.kind() != Column.Kind.DATE)
                            .map(part -> Field.of(column, part))
                    : Stream.of(Field.of(column));
        });
        List<Field> fields = all.sorted(Comparator.comparing(field ->
                        shown.stream().noneMatch(other -> other.column().equals(field.column()))))
                .toList();
        return Stream.of(fields, pivot.rows(), pivot.column().stream().toList())
                .flatMap(List::stream)
                .distinct()
                .toList();
    }

    public CubeDemand demand() {
        List<CubeDemand.View> views = new ArrayList<>(List.of(new CubeDemand.View(List.of(), headlines)));
        tiles.forEach(tile -> views.add(new CubeDemand.View(tile.axes(), tile.measures(measure))));
        if (!pivot.isEmpty()) {
            views.add(new CubeDemand.View(pivot.axes(), pivot.measures()));
        }
        Stream<Column> numbers = tiles.stream()
                .filter(tile ->
                        tile.kind() == DashboardTile.Kind.HISTOGRAM || tile.kind() == DashboardTile.Kind.CLASSES)
                .map(DashboardTile::column);
        Stream<Column> measured = views.stream()
                .flatMap(view -> view.measures().stream())
                .flatMap(each -> each.columns().stream())
                .filter(column -> column.kind().isNumber());
        List<Measure> likely = Stream.concat(measured, numbers)
                .distinct()
                .limit(LIKELY_COLUMNS)
                .map(column -> Measure.of(Measure.Kind.MEAN, column))
                .toList();
        Stream<Filter> groups = compared.stream().flatMap(each -> each.both().stream());
        List<Filter> filters = Stream.concat(
                        chips.stream().flatMap(chip -> Stream.of(chip.filter(), chip.zoom())), groups)
                .filter(filter -> !filter.equals(Filter.all()))
                .distinct()
                .toList();
        return new CubeDemand(views, likely, filters, /* exact= */ false);
    }
}
