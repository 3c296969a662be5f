package forager.feature.dashboard;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import forager.core.data.Column;
import forager.core.filter.Field;
import forager.core.filter.Filter;
import forager.core.home.PendingFile;
import forager.core.home.StoredFormat;
import forager.core.job.BadRequest;
import forager.core.job.Failure;
import forager.feature.cube.Measure;
import forager.feature.cube.Subject;
import forager.feature.profile.RowBreakdown;
import forager.present.chart.NumberStyle;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * A dashboard as it is saved: JSON in which filters, fields and measures are written as a user types them. It names no connection
 * and holds no figures. Empty text stands for none.
 *
 * @param compare two filters, or none
 */
public record DashboardFile(
        String title,
        String notes,
        Subject reads,
        List<String> headlines,
        String measure,
        List<SavedTile> tiles,
        List<SavedChip> filters,
        List<String> compare,
        SavedPivot pivot) {
    private static final StoredFormat<DashboardFile> FORMAT = StoredFormat.first(DashboardFile.class);
    private static final int MAX_BYTES = 2_000_000;
    private static final ObjectMapper JSON = new ObjectMapper().enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

    public record SavedTile(
            String kind,
            List<String> of,
            String edges,
            String measure,
            String numbers,
            String title,
            int width,
            int height) {}

    public record SavedChip(String filter, boolean excluded, String tile, String zoom) {}

    public record SavedPivot(List<String> rows, String column, List<String> measures) {}

    public static DashboardFile of(Dashboard dashboard) {
        Pivot pivot = dashboard.pivot();
        return new DashboardFile(
                dashboard.title(),
                dashboard.notes(),
                dashboard.subject(),
                texts(dashboard.headlines()),
                dashboard.measure().toString(),
                dashboard.tiles().stream()
                        .map(tile -> new SavedTile(
                                lower(tile.kind()),
                                texts(tile.fields()),
                                tile.edges().stream()
                                        .map(BigDecimal::toPlainString)
                                        .collect(joining(", ")),
                                tile.measure().map(Measure::toString).orElse(""),
                                tile.numbers().word(),
                                tile.title(),
                                tile.width(),
                                tile.height()))
                        .toList(),
                dashboard.chips().stream()
                        .map(chip -> new SavedChip(
                                chip.filter().text(),
                                chip.excluded(),
                                chip.tile(),
                                chip.zoom().text()))
                        .toList(),
                dashboard.compared().stream()
                        .flatMap(groups -> groups.both().stream())
                        .map(Filter::text)
                        .toList(),
                new SavedPivot(
                        texts(pivot.rows()), pivot.column().map(Field::toString).orElse(""), texts(pivot.measures())));
    }

    private static List<String> texts(List<?> items) {
        return items.stream().map(String::valueOf).toList();
    }

    private static String lower(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }

    DashboardFile titled(String other) {
        return new DashboardFile(other, notes, reads, headlines, measure, tiles, filters, compare, pivot);
    }

    /** For a colleague whose copy of the table has another name. */
    public DashboardFile reading(Subject other) {
        return new DashboardFile(title, notes, other, headlines, measure, tiles, filters, compare, pivot);
    }

    public static DashboardFile read(Path file) throws IOException {
        try {
            if (Files.size(file) <= MAX_BYTES
                    && JSON.readTree(file.toFile()) instanceof ObjectNode stored
                    && stored.has("tiles")) {
                return FORMAT.read(stored, file);
            }
            throw new Failure(file + " is not a dashboard that Forager saved.");
        } catch (JacksonException e) {
            String line = e.getLocation() == null || e.getLocation().getLineNr() < 1
                    ? ""
                    : ", at line " + e.getLocation().getLineNr();
            throw new Failure(
                    file + " is not a dashboard that Forager can read" + line + ": "
                            + e.getOriginalMessage().split("[;\n]", 2)[0],
                    e);
        }
    }

    public void write(Path file) throws IOException {
        DefaultPrettyPrinter lines = new DefaultPrettyPrinter().withObjectIndenter(new DefaultIndenter("  ", "\n"));
        PendingFile.write(file, (JSON.writer(lines).writeValueAsString(FORMAT.write(this)) + "\n").getBytes(UTF_8));
    }

    /** @param leftOut is told of each thing that these columns cannot give, and why */
    public Dashboard on(List<Column> columns, Consumer<String> leftOut) {
        Function<String, Measure> asMeasure = text -> Measure.parse(text, columns);
        List<Measure> figures = each(headlines, asMeasure, "A headline", leftOut);
        List<Filter> groups = each(compare, text -> Filter.parse(text, columns), "The comparison", leftOut);
        List<Pivot> pivots = each(
                List.of(pivot),
                saved -> new Pivot(
                        saved.rows.stream()
                                .map(text -> Field.parse(text, columns))
                                .toList(),
                        given(saved.column).map(text -> Field.parse(text, columns)),
                        saved.measures.isEmpty()
                                ? List.of(Measure.COUNT)
                                : saved.measures.stream().map(asMeasure).toList()),
                "The pivot",
                leftOut);
        return new Dashboard(
                title,
                notes,
                reads,
                columns,
                figures.isEmpty() ? List.of(Measure.COUNT) : figures,
                each(List.of(measure), asMeasure, "The measure", leftOut).stream()
                        .findFirst()
                        .orElse(Measure.COUNT),
                each(
                        tiles,
                        saved -> new DashboardTile(
                                named(DashboardTile.Kind.values(), saved.kind),
                                saved.of.stream()
                                        .map(text -> Field.parse(text, columns))
                                        .toList(),
                                given(saved.edges).map(RowBreakdown::parseEdges).orElse(List.of()),
                                given(saved.measure).map(asMeasure),
                                NumberStyle.parse(saved.numbers),
                                saved.title,
                                saved.width,
                                saved.height),
                        "A tile",
                        leftOut),
                each(
                        filters,
                        saved -> new Chip(
                                Filter.parse(saved.filter, columns),
                                saved.excluded,
                                saved.tile,
                                Filter.parse(saved.zoom, columns)),
                        "A filter",
                        leftOut),
                groups.size() == 2 ? Optional.of(new Groups(groups.get(0), groups.get(1))) : Optional.empty(),
                pivots.isEmpty() ? Pivot.NONE : pivots.get(0));
    }

    private static Optional<String> given(String text) {
        return Optional.of(text).filter(each -> !each.isBlank());
    }

    private static <E extends Enum<E>> E named(E[] constants, String name) {
        return Stream.of(constants)
                .filter(each -> each.name().equalsIgnoreCase(name.strip()))
                .findFirst()
                .orElseThrow(() -> new BadRequest("\"" + name + "\" is none of "
                        + Stream.of(constants).map(DashboardFile::lower).collect(joining(", ")) + "."));
    }

    private static <S, T> List<T> each(List<S> saved, Function<S, T> reader, String what, Consumer<String> leftOut) {
        List<T> read = new ArrayList<>();
        for (S one : saved) {
            try {
                read.add(reader.apply(one));
            } catch (Failure e) {
                leftOut.accept(what + " is left out. " + e.getMessage());
            }
        }
        return read;
    }
}
