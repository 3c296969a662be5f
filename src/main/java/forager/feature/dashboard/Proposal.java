package forager.feature.dashboard;

import static java.util.Objects.requireNonNull;

import forager.core.data.Column;
import forager.core.data.Row;
import forager.core.filter.Field;
import forager.engine.Partition;
import forager.feature.cube.Glance;
import forager.feature.cube.Measure;
import forager.feature.cube.Survey;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Chooses a first dashboard from a glance at the rows. Ids, free text and columns with one value are left out. */
public final class Proposal {
    private static final int MAX_CATEGORIES = 5;
    private static final int MAX_HISTOGRAMS = 4;
    /** A whole number with no more values than this is a code or a small count, and gets a bar for each. */
    private static final int FEW_NUMBERS = 12;

    private static final int LONGEST_CATEGORY = 45;
    private static final Pattern TIME = Pattern.compile("\\d{4}-\\d\\d-\\d\\d([ T]\\d\\d:\\d\\d.*)?");
    private static final Pattern CODE = Pattern.compile("(?i)(?=.*\\d)[0-9a-f-]{16,}");
    private static final String ID = "id|ids|uuid|guid|key|hash|index|idx|pk|ssn|phone|isbn";
    private static final String CALENDAR = "year|month|day|week|weekday|hour|quarter";
    private static final String LABEL = "code|type|zip|postcode|no|nr|flag|class|status";
    private static final String ADDS_UP =
            "total|amount|revenue|sales|cost|profit|quantity|qty|count|units|checkouts|views|bytes|spend";
    private static final String MATTERS = ADDS_UP + "|price|fare|tip|distance|duration|score|value|age|salary|weight";
    private static final String LONGITUDE = "lon|lng|long|longitude";

    private final Survey survey;
    private final Glance glance;
    private final List<Column> columns;
    private final Map<Column, Map<Object, Long>> counts = new HashMap<>();

    private Proposal(Survey survey, Glance glance) {
        this.survey = survey;
        this.glance = glance;
        this.columns = glance.first().columns();
        columns.forEach(column -> counts.put(
                column,
                glance.values(column).stream()
                        .collect(Collectors.groupingBy(Function.identity(), Collectors.counting()))));
    }

    public static Dashboard of(Survey survey, Glance glance) {
        return new Proposal(survey, glance).dashboard();
    }

    private Dashboard dashboard() {
        Optional<Column> time = columns.stream()
                .filter(this::isTime)
                .min(Comparator.comparing(
                        column -> present(column) * 2 < glance.first().rows().size()));
        List<Column> numbers = columns.stream()
                .filter(this::isQuantity)
                .sorted(Comparator.comparing(this::isLopsided)
                        .thenComparing(column -> !ColumnNames.has(column, MATTERS))
                        .thenComparing(column -> !ColumnNames.has(column, "total")))
                .limit(MAX_HISTOGRAMS)
                .toList();
        List<Column> categories = new ArrayList<>();
        columns.stream()
                .filter(this::isCategory)
                .sorted(Comparator.comparing(this::isLopsided)
                        .thenComparing(column -> time.isPresent() && ColumnNames.has(column, CALENDAR + "|dt|date"))
                        .thenComparing(column -> distinct(column) > 60)
                        .thenComparing(column -> ColumnNames.has(column, "flag"))
                        .thenComparing(column -> !ColumnNames.has(column, "type|category|status|region|country")))
                .limit(4L * MAX_CATEGORIES)
                .filter(column -> categories.stream().noneMatch(taken -> saysTheSame(column, taken)))
                .forEach(categories::add);
        Deque<DashboardTile> bars = categories.stream()
                .limit(MAX_CATEGORIES + (numbers.size() < 2 ? 1 : 0))
                .map(column -> DashboardTile.of(DashboardTile.Kind.BARS, Field.of(column)))
                .collect(Collectors.toCollection(ArrayDeque::new));

        List<DashboardTile> tiles = new ArrayList<>();
        time.ifPresent(column -> tiles.add(DashboardTile.of(DashboardTile.Kind.TIME, Field.of(column))));
        // With no time of its own, a table often has the parts of one.
        columns.stream()
                .filter(column -> time.isEmpty() && isCalendar(column) && distinct(column) > 1)
                .limit(2)
                .forEach(column -> tiles.add(DashboardTile.of(DashboardTile.Kind.HISTOGRAM, Field.of(column))));
        map().ifPresent(tiles::add);
        Stream.ofNullable(bars.poll()).forEach(tiles::add);
        time.filter(this::hasHours)
                .ifPresent(column -> tiles.add(DashboardTile.of(DashboardTile.Kind.WEEK, Field.of(column))));
        for (Column number : numbers) {
            tiles.add(DashboardTile.of(DashboardTile.Kind.HISTOGRAM, Field.of(number)));
            if (tiles.size() % 2 == 1) {
                Stream.ofNullable(bars.poll()).forEach(tiles::add);
            }
        }
        tiles.addAll(bars);

        List<Measure> headlines = new ArrayList<>(List.of(Measure.COUNT));
        List<Column> measured = numbers.stream()
                .filter(column -> !ColumnNames.has(column, LABEL))
                .toList();
        measured.stream()
                .filter(column -> ColumnNames.has(column, ADDS_UP))
                .limit(1)
                .forEach(column -> headlines.add(Measure.of(Measure.Kind.SUM, column)));
        measured.stream().limit(3).forEach(column -> headlines.add(Measure.of(Measure.Kind.MEAN, column)));
        return Dashboard.empty(survey.subject(), survey.columns())
                .withTiles(fillingRows(tiles))
                .measuring(Measure.COUNT, headlines);
    }

    /** Widens the last tiles, so that the last row has no hole. */
    private static List<DashboardTile> fillingRows(List<DashboardTile> tiles) {
        int missing = Math.floorMod(
                -tiles.stream().mapToInt(tile -> tile.width() * tile.height()).sum(), DashboardTile.MAX_WIDTH);
        List<DashboardTile> filled = new ArrayList<>(tiles);
        if (missing > 0 && filled.get(filled.size() - 1).height() == 1) {
            DashboardTile last = filled.get(filled.size() - 1);
            filled.set(filled.size() - 1, last.sized(last.width() + missing, 1));
        }
        return filled;
    }

    /** Whether each value of one always comes with the same value of the other, both ways. */
    private boolean saysTheSame(Column one, Column other) {
        int[] at = {columns.indexOf(one), columns.indexOf(other)};
        Set<List<String>> pairs = glance.first().rows().stream()
                .map(row -> List.of(row.text(at[0]), row.text(at[1])))
                .collect(Collectors.toSet());
        return glance.first().rows().size() > 10 * pairs.size()
                && IntStream.range(0, 2)
                        .allMatch(i -> pairs.stream()
                                        .map(pair -> pair.get(i))
                                        .distinct()
                                        .count()
                                == pairs.size());
    }

    private boolean isCalendar(Column column) {
        return column.kind() == Column.Kind.INTEGER
                && ColumnNames.has(column, CALENDAR)
                && glance.numbers(column).keySet().stream().allMatch(number -> number >= 0 && number < 2200);
    }

    private Map<Object, Long> counts(Column column) {
        return requireNonNull(counts.get(column));
    }

    private long present(Column column) {
        return counts(column).values().stream().mapToLong(Long::longValue).sum();
    }

    /** A partition column's values are known without the glance, which has few of them. */
    private long distinct(Column column) {
        List<Partition> partitions = survey.chosen().isEmpty() ? survey.partitions() : survey.chosen();
        long named = partitions.stream()
                .flatMap(partition -> partition.values().stream())
                .filter(value -> value.column().equals(column))
                .distinct()
                .count();
        return Math.max(named, counts(column).size());
    }

    /** Whether nearly all the rows have the same value, or none. */
    private boolean isLopsided(Column column) {
        long rows = glance.first().rows().size();
        return Math.max(
                        rows - present(column),
                        counts(column).values().stream()
                                .mapToLong(Long::longValue)
                                .max()
                                .orElse(0))
                > 0.9 * (double) rows;
    }

    private double share(Column column, Predicate<String> wanted) {
        return (double) counts(column).entrySet().stream()
                        .filter(value -> wanted.test(Row.of(value.getKey()).text(0)))
                        .mapToLong(Map.Entry::getValue)
                        .sum()
                / (double) Math.max(1, present(column));
    }

    private boolean isTime(Column column) {
        return present(column) > 0
                && (column.kind().isTime()
                        || (column.kind() == Column.Kind.TEXT
                                && share(column, TIME.asMatchPredicate().or(String::isEmpty)) > 0.95
                                && share(column, String::isEmpty) < 1));
    }

    private boolean hasHours(Column column) {
        return column.kind() != Column.Kind.DATE
                && share(column, text -> text.length() > 10 && !text.startsWith("00:00:00", 11)) > 0.1;
    }

    private boolean isCoordinate(Column column) {
        return column.kind().isNumber() && ColumnNames.has(column, LONGITUDE + "|lat|latitude") && lies(column, 180);
    }

    private boolean lies(Column column, double within) {
        NavigableMap<Double, Long> numbers = glance.numbers(column);
        return numbers.size() > 2 && numbers.subMap(-within, true, within, true).size() > 0.9 * numbers.size();
    }

    private Optional<DashboardTile> map() {
        for (Column longitude : columns) {
            String wanted = ColumnNames.words(longitude).replaceFirst("\\b(" + LONGITUDE + ")\\b", "lat");
            Optional<Column> latitude = columns.stream()
                    .filter(other -> !other.equals(longitude)
                            && ColumnNames.words(other)
                                    .replace("latitude", "lat")
                                    .equals(wanted)
                            && isCoordinate(other)
                            && lies(other, 90))
                    .findFirst();
            if (ColumnNames.has(longitude, LONGITUDE) && isCoordinate(longitude) && latitude.isPresent()) {
                return Optional.of(
                        DashboardTile.of(DashboardTile.Kind.MAP, Field.of(longitude), Field.of(latitude.get())));
            }
        }
        return Optional.empty();
    }

    private boolean isQuantity(Column column) {
        if (!column.kind().isNumber()
                || isCoordinate(column)
                || isCalendar(column)
                || ColumnNames.has(column, ID + "|zip|postcode|code|no|nr")
                || isCategory(column)
                || distinct(column) < 2) {
            return false;
        }
        // A whole number that never repeats and leaves hardly a gap counts the rows.
        NavigableMap<Double, Long> numbers = glance.numbers(column);
        double span = numbers.isEmpty() ? 0 : numbers.lastKey() - numbers.firstKey();
        boolean numbersTheRows = column.kind() == Column.Kind.INTEGER
                && numbers.size() > 20
                && numbers.size() == present(column)
                && span < 1.1 * (double) Math.max(numbers.size(), glance.rows().orElse(0));
        return !numbers.isEmpty() && (ColumnNames.has(column, MATTERS) || !numbersTheRows);
    }

    private boolean isCategory(Column column) {
        long distinct =
                distinct(column) + (present(column) < glance.first().rows().size() && distinct(column) == 1 ? 1 : 0);
        if (distinct < 2 || isTime(column) || isCalendar(column) || isCoordinate(column)) {
            return false;
        }
        if (survey.table()
                .filter(table -> table.partitionColumns().contains(column))
                .isPresent()) {
            return true;
        }
        if (column.kind().isNumber()) {
            boolean whole = glance.numbers(column).keySet().stream().allMatch(number -> number == Math.rint(number));
            return whole
                    && distinct <= FEW_NUMBERS
                    && (ColumnNames.has(column, ID + "|" + LABEL)
                            || (distinct * 3 <= present(column)
                                    && !ColumnNames.has(column, "total|amount|revenue|sales|cost|price")));
        }
        boolean repeats = distinct <= FEW_NUMBERS || (double) counts(column).size() <= 0.4 * (double) present(column);
        boolean isId = distinct > 30 && (ColumnNames.has(column, ID) || share(column, CODE.asMatchPredicate()) > 0.9);
        return repeats && !isId && share(column, text -> text.length() > LONGEST_CATEGORY) < 0.25;
    }
}
