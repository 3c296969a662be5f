package forager.ui.table;

import static forager.ui.common.Controls.button;
import static forager.ui.common.Controls.choice;
import static forager.ui.common.Controls.copy;
import static forager.ui.common.Controls.dense;
import static forager.ui.common.Controls.disabledIf;
import static forager.ui.common.Controls.growing;
import static forager.ui.common.Controls.iconButton;
import static forager.ui.common.Controls.label;
import static forager.ui.common.Controls.message;
import static forager.ui.common.Controls.muted;
import static forager.ui.common.Controls.named;
import static forager.ui.common.Controls.onDoubleClick;
import static forager.ui.common.Controls.row;
import static forager.ui.common.Controls.segments;
import static forager.ui.common.Controls.shownIf;
import static forager.ui.common.Controls.spacer;
import static forager.ui.common.Controls.spoken;
import static forager.ui.common.Controls.styled;

import atlantafx.base.theme.Styles;
import forager.core.data.Result;
import forager.core.data.Row;
import forager.core.job.Quantities;
import forager.core.sql.TableName;
import forager.engine.Partition;
import forager.engine.Table;
import forager.engine.TableOwnership;
import forager.present.chart.Labels;
import forager.ui.common.AsyncPane;
import forager.ui.common.Controls;
import forager.ui.common.Navigator;
import forager.ui.common.Placeholders;
import forager.ui.common.ViewContext;
import forager.ui.export.ExportDialog;
import forager.ui.export.ExportViewModel;
import forager.ui.export.Exportable;
import forager.ui.grid.ResultGrid;
import forager.ui.profile.ProfileView;
import forager.ui.profile.ProfileViewModel;
import forager.ui.table.TableViewModel.Section;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

public final class TableTabView extends StackPane {

    private final TableViewModel model;
    private final ViewContext context;

    private final Node explore;
    private final Node rows;
    private final Node definition;
    private final ExportViewModel export;

    public TableTabView(TableViewModel model, ViewContext context, ExportViewModel export, Node explore) {
        this.model = model;
        this.explore = explore;
        this.context = context;
        this.export = export;
        Button ask = button("preview-view", "Show the first rows", model::fetchRows, Styles.ACCENT);
        Node unasked = Placeholders.empty(
                Feather.EYE, "This is a view", "Its first rows may take a whole query on the cluster.", ask);
        rows = new AsyncPane<>(model.rows, unasked, result -> new ResultGrid(context, result), model.rows::retry);
        definition = new AsyncPane<>(model.definition, Controls::code);
        getChildren().add(new AsyncPane<>(model.details, this::page));
    }

    public void showRowsOf(Partition partition) {
        model.partition.set(Optional.of(partition));
        model.section.set(Section.ROWS);
    }

    private Node heading(TableViewModel.Details details) {
        TableName name = model.name;
        Navigator open = context.navigator();
        String query = "SELECT *\nFROM "
                + context.connection().warehouse().dialect().quoteIdentifier(name) + "\nLIMIT 1000;\n";
        return row(
                label(name.toString(), Styles.TITLE_4),
                badges(details),
                spacer(),
                button("query-table", "Query", Feather.TERMINAL, () -> open.query(query), Styles.FLAT),
                button("table-steps", "Steps", Feather.LIST, () -> open.steps(name), Styles.FLAT),
                button("Sample", Feather.FILTER, () -> open.downsample(name), Styles.FLAT),
                button("Python", Feather.CODE, () -> open.transform(name), Styles.FLAT),
                button("Train", Feather.CPU, () -> open.train(name), Styles.FLAT),
                iconButton("describe-again", Feather.REFRESH_CW, "Describe the table again", model::refresh));
    }

    private Node page(TableViewModel.Details details) {
        Table table = details.table();
        ObjectProperty<Section> section = model.section;
        boolean partitioned = !table.partitionColumns().isEmpty();
        List<Section> sections = Arrays.stream(Section.values())
                .filter(each -> partitioned || each != Section.PARTITIONS)
                .toList();
        HBox switcher = row(segments(sections, section, each -> title(each, details)));
        if (partitioned) {
            switcher.getChildren().add(shownIf(section.isEqualTo(Section.ROWS), partitionChoice(details)));
        }
        ProfileViewModel profiling = model.profileOf(details);
        switcher.getChildren().addAll(location(table), spacer());
        if (model.canOptimize(table)) {
            Runnable optimize = () -> OptimizeDialog.open(context, model.name);
            switcher.getChildren().add(button("optimize", "Optimize…", Feather.ZAP, optimize, Styles.FLAT));
        }
        switcher.getChildren().add(ExportDialog.opener(export, context, () -> new Exportable.WholeTable(model.name)));
        StackPane body = new StackPane(
                shownIf(section.isEqualTo(Section.PROFILE), new ProfileView(profiling, context)),
                shownIf(section.isEqualTo(Section.EXPLORE), explore),
                shownIf(section.isEqualTo(Section.SCHEMA), schema(table)),
                shownIf(section.isEqualTo(Section.ROWS), rows),
                shownIf(section.isEqualTo(Section.PARTITIONS), partitions(details)),
                shownIf(section.isEqualTo(Section.DDL), definition));
        Node top = heading(details);
        Node stale = message(new SimpleStringProperty(details.staleness().orElse("")), "banner", "stale");
        return styled(
                new VBox(top, stale, switcher, ExportDialog.outcome(export), growing(body)), "page", "table-page");
    }

    private static Node badges(TableViewModel.Details details) {
        Table table = details.table();
        HBox badges = row(label(Labels.title(table.kind().name().toLowerCase(Locale.ROOT)), "badge"));
        if (!table.format().isEmpty()) {
            badges.getChildren().add(label(table.format(), "badge"));
        }
        if (table.ownership().isPresent()) {
            boolean generated = details.data() == TableOwnership.Data.GENERATED;
            Label origin =
                    generated ? label("Generated data", "badge", "generated") : label("Created by Forager", "badge");
            badges.getChildren().add(origin);
        }
        badges.setMinWidth(0);
        return badges;
    }

    private static String title(Section section, TableViewModel.Details details) {
        return switch (section) {
            case SCHEMA -> "Schema";
            case ROWS -> "First rows";
            case PARTITIONS ->
                "Partitions (" + Quantities.exact(details.partitions().size()) + ")";
            case PROFILE -> "Profile";
            case EXPLORE -> "Explore";
            case DDL -> "DDL";
        };
    }

    private Node location(Table table) {
        if (!table.location().contains(":")) {
            return muted(table.location());
        }
        HBox line = row(
                named("table-location", muted(table.location())),
                iconButton(Feather.COPY, "Copy the location", () -> copy(table.location())));
        context.connection().blobsAt(table.location()).ifPresent(found -> {
            Runnable show = () -> context.navigator().storage(found.getKey(), found.getValue());
            line.getChildren()
                    .add(button("show-files", "Show its files", Feather.FOLDER, show, Styles.FLAT, Styles.SMALL));
        });
        return line;
    }

    private Node partitionChoice(TableViewModel.Details details) {
        List<Optional<Partition>> options = new ArrayList<>(List.of(Optional.empty()));
        details.partitions().forEach(partition -> options.add(Optional.of(partition)));
        Function<Optional<Partition>, String> text =
                option -> option.map(Partition::toString).orElse("Any partition");
        return spoken("Partition", choice("partition", options, model.partition, text));
    }

    private Node schema(Table table) {
        List<Row> lines = table.allColumns().stream()
                .map(column -> Row.of(
                        column.name(), column.type(), table.partitionColumns().contains(column) ? "yes" : ""))
                .toList();
        return named(
                "schema",
                new ResultGrid(context, Result.of("column string, type string, partition key string", lines)));
    }

    private Node partitions(TableViewModel.Details details) {
        ListView<Partition> list = dense("partitions", "Partitions", new ListView<>());
        list.getItems().setAll(details.partitions());
        list.setPlaceholder(muted("No partitions yet"));
        ReadOnlyObjectProperty<Partition> selected = list.getSelectionModel().selectedItemProperty();
        Button show = button("Show its first rows", () -> showRowsOf(selected.get()), Styles.SMALL);
        onDoubleClick(list, disabledIf(selected.isNull(), show)::fire);
        return new VBox(8, growing(list), show);
    }
}
