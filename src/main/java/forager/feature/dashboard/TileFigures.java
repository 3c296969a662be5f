package forager.feature.dashboard;

import forager.core.data.Column;
import forager.core.data.Result;
import forager.core.data.Row;
import forager.core.filter.Filter;
import forager.feature.cube.Amount;
import forager.feature.cube.Cube;
import forager.feature.cube.Dimension;
import forager.feature.cube.Measure;
import forager.feature.cube.Question;
import forager.present.tile.Mark;
import forager.present.tile.Picture;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Asks one tile's questions, once for each group that is compared, and turns the answers into marks and rows. */
final class TileFigures {
    /** The amounts of one mark: for each group, one for each measure. */
    record Slot(Row key, boolean marked, List<Amount> amounts) {}

    /** The slots of an answer, by their key or by the number of the filter that sets them apart. */
    record Slots(Map<Object, Slot> found, Slot absent) {
        Slot at(Object key) {
            return found.getOrDefault(key, absent);
        }

        Optional<Slot> apart(int index) {
            return Optional.ofNullable(found.get(index));
        }
    }

    final DashboardTile tile;
    final List<Measure> measures;
    final Frames frames;
    final Filter zoom;
    private final Function<Question, Cube> cubes;
    private final Filter selection;
    private final Filter marked;
    private final Optional<Groups> compared;
    private final List<Mark> marks = new ArrayList<>();
    private final List<Row> rows = new ArrayList<>();
    private boolean estimated;

    TileFigures(Dashboard dashboard, DashboardTile tile, Frames frames, Function<Question, Cube> cubes) {
        this.tile = tile;
        this.measures = tile.measures(dashboard.measure());
        this.frames = frames;
        this.cubes = cubes;
        this.selection = dashboard.selectionFor(tile);
        this.zoom = dashboard.chipOf(tile).map(Chip::zoom).orElse(Filter.all());
        this.marked = dashboard.chipOf(tile).map(Chip::rows).orElse(Filter.all());
        this.compared = dashboard.compared();
    }

    /** The keys of the largest groups, among the rows that either of the compared groups has. */
    List<Row> largest(Dimension by, Filter within, int limit) {
        Filter either = compared.map(groups -> Filter.anyOf(groups.both())).orElse(Filter.all());
        Question question = Question.of(
                        List.of(by), measures.subList(0, 1), Filter.allOf(List.of(selection, within, either)))
                .largest(limit);
        return cubes.apply(question).ask(question).stream()
                .map(Question.Cell::key)
                .toList();
    }

    Slots ask(List<? extends Dimension> by, List<Filter> apart, Filter within) {
        return ask(by, apart, within, 0);
    }

    Slots ask(List<? extends Dimension> by, List<Filter> apart, Filter within, int limit) {
        List<Map<Object, Question.Cell>> answers = new ArrayList<>();
        List<List<Amount>> absent = new ArrayList<>();
        for (Filter group : compared.map(Groups::both).orElse(List.of(Filter.all()))) {
            Question question = Question.of(by, measures, Filter.allOf(List.of(selection, within, group)))
                    .settingApart(apart)
                    .marking(marked)
                    .largest(limit);
            Cube cube = cubes.apply(question);
            Map<Object, Question.Cell> cells = new LinkedHashMap<>();
            cube.ask(question).forEach(cell -> cells.put(cell.apart() < 0 ? cell.key() : (Object) cell.apart(), cell));
            answers.add(cells);
            absent.add(cube.absent(question));
            estimated |= cube.estimates(question);
        }
        Map<Object, Slot> slots = new LinkedHashMap<>();
        answers.forEach(cells -> cells.forEach((key, cell) -> slots.computeIfAbsent(
                key,
                any -> new Slot(
                        cell.key(),
                        answers.stream()
                                .anyMatch(own ->
                                        own.containsKey(key) && own.get(key).marked()),
                        IntStream.range(0, answers.size())
                                .mapToObj(group -> Optional.ofNullable(
                                                answers.get(group).get(key))
                                        .map(Question.Cell::amounts)
                                        .orElse(absent.get(group)))
                                .flatMap(List::stream)
                                .toList()))));
        return new Slots(
                slots,
                new Slot(
                        Row.of(),
                        /* marked= */ false,
                        absent.stream().flatMap(List::stream).toList()));
    }

    boolean compares() {
        return compared.isPresent();
    }

    /** Whether a line suits it better than columns, which suggest that they add up. */
    boolean isLevel() {
        return !measures.get(0).addsUp() && measures.get(0).kind() != Measure.Kind.DISTINCT;
    }

    /** A box's figures are asked for with the median first, since that ranks it. Compared, only the medians are shown. */
    void add(String label, Slot slot, boolean apart) {
        add(label, slot, apart, "");
    }

    /** @param share of the whole, unless groups are compared */
    void add(String label, Slot slot, boolean apart, String share) {
        List<Amount> amounts = slot.amounts;
        if (tile.kind() == DashboardTile.Kind.BOX) {
            amounts = (compares() ? Stream.of(0, measures.size()) : Stream.of(1, 2, 0, 3, 4))
                    .map(slot.amounts::get)
                    .toList();
        }
        estimated |= amounts.stream().anyMatch(Amount::estimated);
        marks.add(new Mark(
                label,
                amounts.stream().map(tile.format()::of).toList(),
                compares() ? tile.format().difference(amounts.get(0), amounts.get(1)) : share,
                slot.marked,
                apart));
        Stream<Amount> listed = Stream.concat(
                amounts.stream(), compares() ? Stream.of(amounts.get(0).minus(amounts.get(1))) : Stream.empty());
        rows.add(Row.of(Stream.concat(Stream.of(label), listed).toArray()));
    }

    List<Mark> marks() {
        return marks;
    }

    TileAnswer answer(
            List<? extends Dimension> by,
            Picture picture,
            String note,
            BiFunction<Integer, Integer, Filter> picker,
            boolean drills) {
        List<String> names = compared.map(
                        groups -> List.of(groups.names().get(0), groups.names().get(1), "difference"))
                .orElseGet(() -> (tile.kind() == DashboardTile.Kind.BOX ? Stream.of(1, 2, 0, 3, 4) : Stream.of(0))
                        .map(i -> measures.get(i).toString())
                        .toList());
        Supplier<Result> table = () -> AmountRows.of(List.of(new Column(tile.heading(), "string")), names, rows);
        return new TileAnswer(tile, List.copyOf(by), measures, picture, table, note, estimated, picker, drills);
    }
}
