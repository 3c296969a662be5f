package forager.feature.dashboard;

import static java.util.Objects.requireNonNull;

import forager.core.data.Column;
import forager.core.data.Result;
import forager.core.data.Row;
import forager.core.filter.Field;
import forager.core.filter.Filter;
import forager.core.filter.TimePart;
import forager.core.job.Quantities;
import forager.feature.cube.Amount;
import forager.feature.cube.Axis;
import forager.feature.cube.BinDimension;
import forager.feature.cube.Cube;
import forager.feature.cube.CubeDemand;
import forager.feature.cube.Measure;
import forager.feature.cube.Question;
import forager.feature.cube.ValueDimension;
import forager.present.tile.Mark;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Answers dashboards from a cube, and from a second one that was counted to make a selection exact. */
public final class Analysis {
    private static final int MAX_LISTED = 1000;

    /** A figure for all the selected rows: one value, or one for each group that is compared. */
    public record HeadlineFigure(Measure measure, List<Mark.Value> values, String remark, boolean estimated) {}

    private final Cube cube;
    private final Optional<Cube> exact;
    private final Frames frames;

    public Analysis(Cube cube) {
        this(cube, Optional.empty(), new Frames(cube));
    }

    private Analysis(Cube cube, Optional<Cube> exact, Frames frames) {
        this.cube = cube;
        this.exact = exact;
        this.frames = frames;
    }

    public Analysis madeExactBy(Cube other) {
        return new Analysis(cube, Optional.of(other), frames);
    }

    public Cube cube() {
        return cube;
    }

    public Optional<Cube> exact() {
        return exact;
    }

    private Cube cubeFor(Question question) {
        return exact.filter(other -> other.canAnswer(question)).orElse(cube);
    }

    private List<Question.Cell> ask(Question question) {
        return cubeFor(question).ask(question);
    }

    /** Whether {@link #tile} can answer it with no new scan. */
    public boolean canShow(Dashboard dashboard, DashboardTile tile) {
        return canAnswer(dashboard, new CubeDemand.View(tile.axes(), tile.measures(dashboard.measure())));
    }

    public boolean canPivot(Dashboard dashboard) {
        return !dashboard.pivot().isEmpty()
                && canAnswer(
                        dashboard,
                        new CubeDemand.View(
                                dashboard.pivot().axes(), dashboard.pivot().measures()));
    }

    /** What only the sample has will do, since its figures are marked. */
    private boolean canAnswer(Dashboard dashboard, CubeDemand.View view) {
        return cube.canAnswer(view, dashboard.demand().filters());
    }

    /** @param search for ranked bars; empty for none */
    public TileAnswer tile(Dashboard dashboard, DashboardTile tile, String search) {
        TileFigures figures = new TileFigures(dashboard, tile, frames, this::cubeFor);
        return switch (tile.kind()) {
            case BARS, BOX -> RankedTile.answer(figures, search);
            case TIME -> new SequenceTile(figures).time();
            case HOURS -> new SequenceTile(figures).cycle(TimePart.HOUR);
            case WEEKDAYS -> new SequenceTile(figures).cycle(TimePart.WEEKDAY);
            case HISTOGRAM -> new SequenceTile(figures).histogram();
            case CLASSES -> new SequenceTile(figures).classes();
            case WEEK -> new GridTile(figures).week();
            case MAP -> new GridTile(figures).map();
        };
    }

    /** Those that the cube can answer. */
    public List<HeadlineFigure> headlines(Dashboard dashboard) {
        List<Filter> groups = dashboard.compared().map(Groups::both).orElse(List.of(Filter.all())).stream()
                .map(dashboard.selection()::and)
                .toList();
        Map<Measure, List<Amount>> amounts = new LinkedHashMap<>();
        dashboard.headlines().stream()
                .filter(measure -> groups.stream()
                        .allMatch(group -> cube.canAnswer(Question.of(List.of(), List.of(measure), group))))
                .forEach(measure -> amounts.put(measure, new ArrayList<>()));
        // Each median or distinct count may lie in a layer of its own.
        for (List<Measure> together : amounts.keySet().stream()
                .collect(Collectors.groupingBy(measure -> measure.needsValues() ? measure : Measure.COUNT))
                .values()) {
            for (Filter group : groups) {
                Iterator<Amount> found = ask(Question.of(List.of(), together, group))
                        .get(0)
                        .amounts()
                        .iterator();
                together.forEach(measure -> requireNonNull(amounts.get(measure)).add(found.next()));
            }
        }
        return amounts.entrySet().stream()
                .map(each -> headline(dashboard, each.getKey(), each.getValue()))
                .toList();
    }

    private HeadlineFigure headline(Dashboard dashboard, Measure measure, List<Amount> amounts) {
        List<Mark.Value> values = amounts.stream().map(FigureFormat.SHORT::of).toList();
        String remark = "";
        if (amounts.size() == 2) {
            remark = FigureFormat.SHORT.difference(amounts.get(0), amounts.get(1));
        } else if (amounts.get(0).estimated()) {
            remark = values.get(0).full().replaceFirst(".*?\\((.*)\\)$", "$1");
        } else if (measure.equals(Measure.COUNT) && !dashboard.chips().isEmpty()) {
            remark = Quantities.percent(amounts.get(0).number()
                            / Math.max(1, rows(Filter.all()).number())) + " of all";
        } else if (measure.kind() == Measure.Kind.MEAN
                && liesApart(dashboard, measure.columns().get(0), amounts.get(0).number())) {
            remark = "from outliers";
        } else if (measure.addsUp()
                && !values.get(0).brief().equals(values.get(0).full())) {
            remark = values.get(0).full();
        }
        return new HeadlineFigure(measure, values, remark, amounts.stream().anyMatch(Amount::estimated));
    }

    /** Whether a number lies outside the bins that hold nearly all of a column's values, where a tile shows those. */
    private boolean liesApart(Dashboard dashboard, Column column, double number) {
        return dashboard.chips().isEmpty()
                && dashboard.tiles().stream()
                        .filter(tile -> tile.kind() == DashboardTile.Kind.HISTOGRAM
                                && tile.column().equals(column)
                                && canShow(dashboard, tile))
                        .flatMap(tile -> frames.bins(tile.axes().get(0), Filter.all()).stream())
                        .anyMatch(bins -> number < bins.edge(bins.first()).doubleValue()
                                || number > bins.edge(bins.last() + 1).doubleValue());
    }

    public Amount rows(Filter filter) {
        return ask(Question.of(List.of(), List.of(Measure.COUNT), filter))
                .get(0)
                .amounts()
                .get(0);
    }

    /** Where two groups are compared, it covers the rows of both. */
    public PivotTable pivot(Dashboard dashboard) {
        return PivotTable.of(dashboard.pivot(), dashboard.selectedRows(), frames, this::cubeFor);
    }

    /** The groups of a tile that could be compared, by their names: its largest values, or its years, months and days. */
    public Map<String, Filter> groupsOf(DashboardTile tile) {
        Map<String, Filter> groups = new LinkedHashMap<>();
        if (tile.kind() == DashboardTile.Kind.TIME) {
            for (TimePart part : List.of(TimePart.MONTH, TimePart.YEAR, TimePart.DAY)) {
                Field field = Field.of(tile.column(), part);
                frames.periods(field, Filter.all())
                        .spans()
                        .forEach(span -> groups.put(span.text(), Filter.is(field, span.text())));
            }
        } else {
            ask(Question.of(List.of(new ValueDimension(tile.column())), List.of(Measure.COUNT), Filter.all())
                            .largest(200))
                    .forEach(cell -> groups.put(
                            RankedTile.label(cell.key()),
                            Filter.is(Field.of(tile.column()), cell.key().textOrNull(0))));
        }
        return groups;
    }

    /**
     * Every row under one value of an axis, with each measure: a category's largest values first, and anything else in its own order.
     * What lies beyond the bins, or past the largest thousand, is one row "other".
     *
     * @param names of the measures
     * @param notes is told how a number was binned
     */
    public Result listing(
            Axis axis, List<Measure> measures, List<String> names, Filter filter, Consumer<String> notes) {
        Breakdown breakdown = Breakdown.of(axis, frames);
        Field field = axis.field();
        Question question = Question.of(List.of(breakdown.dimension()), measures, filter);
        List<Filter> others = new ArrayList<>();
        if (breakdown.bins().isPresent()) {
            BinDimension bins = breakdown.bins().get();
            others.add(Filter.anyOf(List.of(bins.below(), bins.above())));
            notes.accept(field + " is in bins of " + bins.width().toPlainString() + " from "
                    + bins.edge(bins.first()).toPlainString() + " to "
                    + bins.edge(bins.last() + 1).toPlainString() + ". Each is named by its lower edge.");
        }
        boolean ranked = field.part().isEmpty() && !field.column().kind().isNumber();
        List<Question.Cell> cells =
                new ArrayList<>(ask(ranked ? question.largest(MAX_LISTED + 1) : question.settingApart(others)));
        if (ranked && cells.size() > MAX_LISTED) {
            cells.remove(MAX_LISTED);
            Filter rest = new Filter.Except(Filter.anyOf(cells.stream()
                    .map(cell -> Filter.is(field, cell.key().textOrNull(0)))
                    .toList()));
            cells.add(new Question.Cell(
                    Row.of(),
                    0,
                    /* marked= */ false,
                    ask(Question.of(List.of(), measures, filter.and(rest)))
                            .get(0)
                            .amounts()));
        }
        String other = cells.stream()
                        .anyMatch(cell ->
                                cell.apart() < 0 && "other".equals(cell.key().get(0)))
                ? "other values"
                : "other";
        List<Row> rows = cells.stream()
                .map(cell -> Row.of(Stream.concat(
                                Stream.of(
                                        cell.apart() < 0
                                                ? breakdown.value(cell.key().get(0))
                                                : other),
                                cell.amounts().stream())
                        .toArray()))
                .toList();
        boolean numbers = field.column().kind().isNumber()
                || field.is(TimePart.YEAR)
                || field.is(TimePart.HOUR)
                || field.is(TimePart.WEEKDAY);
        return AmountRows.of(List.of(new Column("value", numbers ? "double" : "string")), names, rows);
    }
}
