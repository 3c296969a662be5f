package forager.ui.profile;

import static forager.ui.common.Controls.bold;
import static forager.ui.common.Controls.caption;
import static forager.ui.common.Controls.dense;
import static forager.ui.common.Controls.follow;
import static forager.ui.common.Controls.growing;
import static forager.ui.common.Controls.label;
import static forager.ui.common.Controls.muted;
import static forager.ui.common.Controls.row;
import static forager.ui.common.Controls.runButton;
import static forager.ui.common.Controls.spacer;
import static forager.ui.common.Controls.styled;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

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
import forager.ui.common.ColumnPane;
import forager.ui.common.PartitionChoice;
import forager.ui.common.Placeholders;
import forager.ui.common.ViewContext;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.function.BiConsumer;
import java.util.function.Function;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableView;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import javafx.scene.shape.Rectangle;
import javafx.scene.text.Font;
import javafx.scene.text.FontWeight;
import javafx.scene.text.Text;
import org.kordamp.ikonli.feather.Feather;

/** A line for each column, and below them the chosen one's charts. */
public final class ProfileView extends ColumnPane {
    private static final int MIN_COLUMN_WIDTH = 76;
    private static final int MAX_VALUE_WIDTH = 260;
    private static final int MAX_NAME_WIDTH = 600;
    private static final int SPARK_WIDTH = 104;
    private static final int SPARK_HEIGHT = 18;

    private final ViewContext context;

    public ProfileView(ProfileViewModel model, ViewContext context) {
        this.context = context;
        Button run = runButton("run-profile", "Profile", Feather.PLAY, model::runProfile, model.profile);
        BorderPane extent = new BorderPane();
        follow(
                extent,
                model.profile.state(),
                state -> extent.setCenter(
                        model.profile.value().map(ProfileView::extent).orElse(null)));
        Node idle = Placeholders.empty(
                Feather.ACTIVITY, "Not profiled yet", "A profile reads every row twice, so it waits until you ask.");
        add(
                row(
                        run,
                        PartitionChoice.of(model.partitions, model.chosen, model.chosen::set, context.dialogs()),
                        spacer(),
                        extent),
                growing(new AsyncPane<>(model.profile, idle, this::columns, model::runProfile)));
        setSpacing(8);
    }

    private static Node extent(ProfileViewModel.Profile profile) {
        String rows = Quantities.count(profile.columns().get(0).rows(), "row");
        return row(
                muted(rows + " in " + profile.scope().describe() + " · ≈ marks an estimate ·"),
                new AsOf(profile.asOf()));
    }

    private Node columns(ProfileViewModel.Profile profile) {
        TableView<ColumnProfile> table = styled(dense("profile", "Columns", new TableView<>()), "listing");
        table.getItems().setAll(profile.columns());

        column(
                table,
                "Column",
                Math.min(MAX_NAME_WIDTH, widthFor(table, each -> each.column().name())),
                each -> bold(each.column().name()));
        text(table, "Type", each -> each.column().type().toLowerCase(Locale.ROOT));
        column(table, "Values", SPARK_WIDTH + 18, ProfileView::spark);
        text(table, "NULL", ProfileView::nulls);
        text(
                table,
                "Distinct",
                each -> each.distinct().isPresent()
                        ? Quantities.exact(each.distinct().getAsLong())
                        : "");
        text(table, "Min", each -> requireNonNullElse(each.min(), ""));
        text(
                table,
                "Median",
                each -> each.quartiles().isEmpty()
                        ? ""
                        : each.quartiles().get(1).toString());
        text(table, "Max", each -> requireNonNullElse(each.max(), ""));
        BorderPane detail = new BorderPane();
        detail.setMinHeight(200);
        detail.centerProperty()
                .bind(table.getSelectionModel().selectedItemProperty().map(this::detail));
        table.getSelectionModel().selectFirst();
        table.setPrefHeight(0);
        return new VBox(8, growing(table), detail);
    }

    private static String nulls(ColumnProfile column) {
        long nulls = column.nulls();
        return nulls == 0
                ? "0"
                : Quantities.exact(nulls) + " (" + Quantities.percent((double) nulls / column.rows()) + ")";
    }

    /** Enough for its longest text in bold. */
    private static int widthFor(TableView<ColumnProfile> table, Function<ColumnProfile, String> text) {
        Text measure = new Text(table.getItems().stream()
                .map(text)
                .sorted(Comparator.comparing(String::length).reversed())
                .limit(5)
                .map(each -> each.replaceAll("\\R", "↵"))
                .collect(joining("\n")));
        measure.setFont(Font.font(null, FontWeight.BOLD, 13));
        return (int) Math.max(MIN_COLUMN_WIDTH, measure.getLayoutBounds().getWidth() + 22);
    }

    private static void text(TableView<ColumnProfile> table, String title, Function<ColumnProfile, String> text) {
        column(table, title, Math.min(MAX_VALUE_WIDTH, widthFor(table, text)), each -> {
            Label label = label(text.apply(each).replaceAll("\\R", "↵"));
            label.setTooltip(new Tooltip(label.getText()));
            return label;
        });
    }

    private static void column(
            TableView<ColumnProfile> table, String title, int width, Function<ColumnProfile, Node> content) {
        TableColumn<ColumnProfile, Node> column = new TableColumn<>(title);
        column.setCellValueFactory(cell -> new ReadOnlyObjectWrapper<>(content.apply(cell.getValue())));
        column.setPrefWidth(width);
        column.setSortable(false);
        table.getColumns().add(column);
    }

    /** The histogram, or the top values if there is none. */
    private static Node spark(ColumnProfile column) {
        List<ColumnProfile.Count> counts = column.histogram().isEmpty() ? column.topValues() : column.histogram();
        long highest =
                counts.stream().mapToLong(ColumnProfile.Count::rows).max().orElse(1);
        HBox bars = styled(new HBox(), "spark", column.histogram().isEmpty() ? "top-values" : "histogram");
        bars.setMaxHeight(SPARK_HEIGHT);
        for (ColumnProfile.Count count : counts) {
            double height = count.rows() == 0 ? 0 : Math.max(1, (double) SPARK_HEIGHT * count.rows() / highest);
            int width = Math.min(12, SPARK_WIDTH / counts.size()) - 1;
            bars.getChildren().add(styled(new Rectangle(width, height), "bar"));
        }
        return bars;
    }

    private Node detail(ColumnProfile column) {
        ColumnPane figures = new ColumnPane();
        figures.setSpacing(3);
        figures.add(bold(column.column().name()));
        BiConsumer<String, Object> figure =
                (name, value) -> figures.add(row(styled(muted(name), "figure-name"), label(String.valueOf(value))));
        figure.accept("Values", Quantities.exact(column.rows() - column.nulls()));
        column.roundedMean().ifPresent(mean -> figure.accept("Mean", mean));
        if (!column.quartiles().isEmpty()) {
            figure.accept("Min", requireNonNullElse(column.min(), ""));
            Iterator<String> names = List.of("25%", "Median", "75%").iterator();
            column.quartiles().forEach(quartile -> figure.accept(names.next(), quartile));
            figure.accept("Max", requireNonNullElse(column.max(), ""));
        }
        // Never cut short, because long values may differ only in their last digits.
        figures.setMinWidth(USE_PREF_SIZE);
        HBox charts = new HBox(12, figures);
        if (!column.histogram().isEmpty()) {
            List<Long> counts =
                    column.histogram().stream().map(ColumnProfile.Count::rows).toList();
            charts.getChildren().add(chart("Distribution", Charts.histogram(column.column(), column.bins(), counts)));
        }
        if (!column.topValues().isEmpty()) {
            Result top = Result.of(
                    "name string, rows bigint",
                    column.topValues().stream()
                            .map(count -> Row.of(count.name().isEmpty() ? "(empty)" : count.name(), count.rows()))
                            .toList());
            Figure ranking = Charts.prepare(ChartSpec.parse("ranking x=name y=rows"), top, Labels.NONE);
            charts.getChildren().add(chart("Top values", ranking));
        }
        return styled(charts, "tile");
    }

    private Node chart(String title, Figure figure) {
        VBox box = new VBox(caption(title), growing(context.chart(figure)));
        box.setPrefWidth(0);
        return growing(box);
    }
}
