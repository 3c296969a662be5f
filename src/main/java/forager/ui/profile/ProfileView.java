package forager.ui.profile;

import static forager.ui.common.Controls.button;
import static forager.ui.common.Controls.growing;
import static forager.ui.common.Controls.label;
import static forager.ui.common.Controls.named;
import static forager.ui.common.Controls.row;
import static forager.ui.common.Controls.spacer;
import static forager.ui.common.Controls.spoken;
import static forager.ui.common.Controls.styled;
import static java.util.Objects.requireNonNullElse;

import atlantafx.base.theme.Styles;
import forager.core.data.Result;
import forager.core.data.Row;
import forager.core.job.Quantities;
import forager.feature.profile.ColumnProfile;
import forager.present.chart.ChartSpec;
import forager.present.chart.Charts;
import forager.present.chart.Figure;
import forager.present.chart.Labels;
import forager.ui.common.AsOf;
import forager.ui.common.AsyncPane;
import forager.ui.common.ChartPane;
import forager.ui.common.Placeholders;
import java.util.List;
import java.util.Locale;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Stream;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.collections.FXCollections;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableView;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import javafx.scene.shape.Rectangle;
import org.kordamp.ikonli.feather.Feather;

/** A line for each column, and below them the chosen one's charts. */
public final class ProfileView extends VBox {
    private static final int SPARK_WIDTH = 104;
    private static final int SPARK_HEIGHT = 18;

    private final ProfileViewModel model;

    public ProfileView(ProfileViewModel model) {
        this.model = model;
        Button run = named("run-profile", button("Profile", Feather.PLAY, model::runProfile, Styles.ACCENT));
        run.disableProperty().bind(model.profile.running());
        StackPane caption = new StackPane();
        model.profile
                .state()
                .subscribe(state -> caption.getChildren()
                        .setAll(model.profile.value().map(ProfileView::caption).stream()
                                .toList()));
        getChildren()
                .addAll(
                        row(run, PartitionChoice.of(model), spacer(), caption),
                        growing(new AsyncPane<>(
                                model.profile,
                                () -> Placeholders.empty(
                                        Feather.ACTIVITY,
                                        "Not profiled yet",
                                        "A profile reads every row twice, so it waits until you ask."),
                                this::columns,
                                model::runProfile)));
        setSpacing(8);
    }

    private static Node caption(ProfileViewModel.Profile profile) {
        return row(
                label(
                        Quantities.count(profile.columns().get(0).rows(), "row") + " in "
                                + profile.scope().describe() + " · ≈ marks an estimate ·",
                        Styles.TEXT_MUTED),
                new AsOf(profile.asOf()));
    }

    private Node columns(ProfileViewModel.Profile profile) {
        TableView<ColumnProfile> table = named(
                "profile",
                styled(
                        spoken("Columns", new TableView<>(FXCollections.observableArrayList(profile.columns()))),
                        Styles.DENSE,
                        "grid"));
        add(table, "Column", 136, each -> label(each.column().name(), Styles.TEXT_BOLD));
        text(table, "Type", 110, each -> each.column().type().toLowerCase(Locale.ROOT));
        add(table, "Values", SPARK_WIDTH + 18, ProfileView::spark);
        text(
                table,
                "NULL",
                100,
                each -> each.nulls() == 0
                        ? "0"
                        : Quantities.exact(each.nulls()) + " ("
                                + Quantities.percent((double) each.nulls() / each.rows()) + ")");
        text(
                table,
                "Distinct",
                84,
                each -> each.distinct().isPresent()
                        ? Quantities.exact(each.distinct().getAsLong())
                        : "");
        text(table, "Min", 136, each -> requireNonNullElse(each.least(), ""));
        text(
                table,
                "Median",
                136,
                each -> each.quartiles().isEmpty()
                        ? ""
                        : each.quartiles().get(1).toString());
        text(table, "Max", 136, each -> requireNonNullElse(each.most(), ""));
        StackPane detail = new StackPane();
        detail.setMinHeight(200);
        table.getSelectionModel()
                .selectedItemProperty()
                .subscribe(chosen -> detail.getChildren()
                        .setAll(Stream.ofNullable(chosen).map(this::detail).toList()));
        table.getSelectionModel().selectFirst();
        table.setPrefHeight(0);
        return new VBox(8, growing(table), detail);
    }

    private static void text(
            TableView<ColumnProfile> table, String title, int width, Function<ColumnProfile, String> text) {
        add(table, title, width, each -> {
            Label label = label(text.apply(each).replaceAll("\\R", "↵"));
            label.setTooltip(new Tooltip(label.getText()));
            return label;
        });
    }

    private static void add(
            TableView<ColumnProfile> table, String title, int width, Function<ColumnProfile, Node> content) {
        TableColumn<ColumnProfile, Node> column = new TableColumn<>(title);
        column.setCellValueFactory(cell -> new ReadOnlyObjectWrapper<>(content.apply(cell.getValue())));
        column.setPrefWidth(width);
        column.setSortable(false);
        table.getColumns().add(column);
    }

    /** The histogram, or for what has none, the top values. */
    private static Node spark(ColumnProfile column) {
        List<ColumnProfile.Count> counts = column.histogram().isEmpty() ? column.topValues() : column.histogram();
        long highest =
                counts.stream().mapToLong(ColumnProfile.Count::rows).max().orElse(1);
        HBox bars = styled(new HBox(), "spark", column.histogram().isEmpty() ? "top-values" : "histogram");
        bars.setMaxHeight(SPARK_HEIGHT);
        counts.forEach(count -> bars.getChildren()
                .add(styled(
                        new Rectangle(
                                Math.min(12, SPARK_WIDTH / counts.size()) - 1,
                                count.rows() == 0 ? 0 : Math.max(1, (double) SPARK_HEIGHT * count.rows() / highest)),
                        "bar")));
        return bars;
    }

    private Node detail(ColumnProfile column) {
        VBox figures = new VBox(3, label(column.column().name(), Styles.TEXT_BOLD));
        BiConsumer<String, Object> figure = (name, value) -> figures.getChildren()
                .add(row(styled(label(name, Styles.TEXT_MUTED), "figure-name"), label(String.valueOf(value))));
        figure.accept("Values", Quantities.exact(column.rows() - column.nulls()));
        column.roundedMean().ifPresent(mean -> figure.accept("Mean", mean));
        if (!column.quartiles().isEmpty()) {
            figure.accept("Min", requireNonNullElse(column.least(), ""));
            for (int i = 0; i < column.quartiles().size(); i++) {
                figure.accept(
                        List.of("25%", "Median", "75%").get(i),
                        column.quartiles().get(i));
            }
            figure.accept("Max", requireNonNullElse(column.most(), ""));
        }
        // Long values may differ only in their last digits.
        figures.setMinWidth(USE_PREF_SIZE);
        HBox charts = new HBox(12, figures);
        if (!column.histogram().isEmpty()) {
            charts.getChildren()
                    .add(chart(
                            "Distribution",
                            Charts.histogram(
                                    column.column(),
                                    column.bins(),
                                    column.histogram().stream()
                                            .map(ColumnProfile.Count::rows)
                                            .toList())));
        }
        if (!column.topValues().isEmpty()) {
            Result top = Result.of(
                    "name string, rows bigint",
                    column.topValues().stream()
                            .map(count -> Row.of(count.name().isEmpty() ? "(empty)" : count.name(), count.rows()))
                            .toList());
            charts.getChildren()
                    .add(chart(
                            "Top values", Charts.prepare(ChartSpec.parse("ranking x=name y=rows"), top, Labels.NONE)));
        }
        return styled(charts, "tile");
    }

    private Node chart(String title, Figure figure) {
        VBox box = new VBox(
                label(title, Styles.TEXT_MUTED, Styles.TEXT_SMALL),
                growing(new ChartPane(model.site.app().palette(), figure::draw)));
        box.setPrefWidth(0);
        return growing(box);
    }
}
