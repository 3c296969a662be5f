package forager.feature.dashboard;

import static java.util.stream.Collectors.joining;

import forager.core.data.Column;
import forager.core.filter.Field;
import forager.core.filter.TimePart;
import forager.core.job.BadRequest;
import forager.feature.cube.Axis;
import forager.feature.cube.Measure;
import forager.present.chart.NumberStyle;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;

/**
 * One chart of a dashboard.
 *
 * @param fields as many as its kind takes
 * @param edges for classes
 * @param measure empty for the dashboard's own
 * @param title empty for one that is made from its fields
 * @param width in columns of the dashboard, from 1 to 3
 * @param height in rows, 1 or 2
 */
public record DashboardTile(
        Kind kind,
        List<Field> fields,
        List<BigDecimal> edges,
        Optional<Measure> measure,
        NumberStyle numbers,
        String title,
        int width,
        int height) {
    public static final int MAX_WIDTH = 3;
    public static final int MAX_HEIGHT = 2;
    static final int MAP_BINS = 120;
    private static final List<Measure.Kind> BOX_FIGURES =
            List.of(Measure.Kind.MEDIAN, Measure.Kind.P5, Measure.Kind.P25, Measure.Kind.P75, Measure.Kind.P95);

    public enum Kind {
        BARS("Ranked bars"),
        TIME("Time series"),
        HOURS("Hours of the day"),
        WEEKDAYS("Days of the week"),
        WEEK("Hour by weekday"),
        HISTOGRAM("Histogram"),
        CLASSES("Classes, at your edges"),
        /** A category, and then a number. */
        BOX("Box plot"),
        /** A longitude, and then a latitude. */
        MAP("Map");

        private final String title;

        Kind(String title) {
            this.title = title;
        }

        public String title() {
            return title;
        }

        /** The second, where there is one, is a number. */
        public int fields() {
            return this == BOX || this == MAP ? 2 : 1;
        }

        /** Whether a column can be its first field. */
        public boolean takes(Column column) {
            Column.Kind kind = column.kind();
            return switch (this) {
                case BARS, BOX -> isShowable(column) && kind != Column.Kind.TIMESTAMP;
                case TIME, WEEKDAYS -> kind.isTime() || kind == Column.Kind.TEXT;
                case HOURS, WEEK -> kind == Column.Kind.TIMESTAMP || kind == Column.Kind.TEXT;
                case HISTOGRAM, CLASSES, MAP -> kind.isNumber();
            };
        }
    }

    public DashboardTile {
        boolean partFits = fields.stream()
                .allMatch(field -> field.part()
                        .map(part -> kind == Kind.TIME && part.isPeriod())
                        .orElse(true));
        if (fields.size() != kind.fields()
                || !partFits
                || !kind.takes(fields.get(0).column())
                || (kind.fields() == 2 && !fields.get(1).column().kind().isNumber())) {
            throw new BadRequest("The tile \"" + kind.title() + "\" cannot show "
                    + fields.stream()
                            .map(field -> field + ", which is " + field.column().type())
                            .collect(joining(", and "))
                    + ".");
        }
        if (kind == Kind.CLASSES && edges.isEmpty()) {
            throw new BadRequest("Give the edges of the classes, such as 0, 5, 10.");
        }
        width = Math.max(1, Math.min(MAX_WIDTH, width));
        height = Math.max(1, Math.min(MAX_HEIGHT, height));
    }

    /** Whether any kind of tile takes it. */
    public static boolean isShowable(Column column) {
        return column.kind() != Column.Kind.NESTED && column.kind() != Column.Kind.BINARY;
    }

    public static DashboardTile of(Kind kind, Field... fields) {
        return new DashboardTile(
                kind,
                List.of(fields),
                List.of(),
                Optional.empty(),
                NumberStyle.AUTOMATIC,
                "",
                kind == Kind.TIME ? 2 : 1,
                kind == Kind.MAP ? 2 : 1);
    }

    /** The tile that shows one axis. */
    public static DashboardTile of(Axis axis) {
        Field bare = Field.of(axis.field().column());
        return axis.field()
                .part()
                .map(part -> part.isPeriod()
                        ? of(Kind.TIME, axis.field())
                        : of(part == TimePart.HOUR ? Kind.HOURS : Kind.WEEKDAYS, bare))
                .orElseGet(() -> of(axis.bins() > 0 ? Kind.HISTOGRAM : Kind.BARS, bare));
    }

    public DashboardTile sized(int columns, int rows) {
        return new DashboardTile(kind, fields, edges, measure, numbers, title, columns, rows);
    }

    FigureFormat format() {
        return new FigureFormat(numbers);
    }

    public boolean canZoom() {
        return kind == Kind.TIME || kind == Kind.HISTOGRAM || kind == Kind.MAP;
    }

    public Column column() {
        return fields.get(0).column();
    }

    /** Tiles that show the same groups share it, and so share a selection. */
    public String key() {
        return kind.name().toLowerCase(Locale.ROOT) + " "
                + fields.stream()
                        .map(field -> Field.of(field.column()).toString())
                        .collect(joining(", ")) + (edges.isEmpty() ? "" : " " + edges);
    }

    public String heading() {
        List<String> names =
                fields.stream().map(field -> ColumnNames.title(field.column())).toList();
        return !title.isEmpty()
                ? title
                : switch (kind) {
                    case BARS, TIME, HISTOGRAM, CLASSES -> names.get(0);
                    case HOURS -> names.get(0) + ", by hour";
                    case WEEKDAYS -> names.get(0) + ", by weekday";
                    case WEEK -> "Hour by weekday";
                    case BOX -> names.get(1) + " by " + names.get(0).toLowerCase(Locale.ROOT);
                    case MAP ->
                        (names.get(0).replaceFirst("(?i) ?\\b(lon|lng|long|longitude)\\b", "") + " map")
                                .strip()
                                .replaceFirst("^map", "Map");
                };
    }

    List<Measure> measures(Measure usual) {
        return kind == Kind.BOX
                ? BOX_FIGURES.stream()
                        .map(figure -> Measure.of(figure, fields.get(1).column()))
                        .toList()
                : List.of(measure.orElse(usual));
    }

    List<Axis> axes() {
        Function<TimePart, Axis> by = part -> Axis.of(Field.of(column(), part));
        return switch (kind) {
            case BARS, BOX -> List.of(Axis.of(fields.get(0)));
            case TIME -> List.of(by.apply(TimePart.DAY));
            case HOURS -> List.of(by.apply(TimePart.HOUR));
            case WEEKDAYS -> List.of(by.apply(TimePart.WEEKDAY));
            case WEEK -> List.of(by.apply(TimePart.HOUR), by.apply(TimePart.WEEKDAY));
            case HISTOGRAM -> List.of(Axis.natural(fields.get(0)));
            case CLASSES -> List.of(new Axis(fields.get(0), 0, edges));
            case MAP ->
                fields.stream()
                        .map(field -> new Axis(field, MAP_BINS, List.of()))
                        .toList();
        };
    }
}
