package forager.ui.table;

import static forager.ui.common.Controls.button;
import static forager.ui.common.Controls.choice;
import static forager.ui.common.Controls.copy;
import static forager.ui.common.Controls.follow;
import static forager.ui.common.Controls.growing;
import static forager.ui.common.Controls.iconButton;
import static forager.ui.common.Controls.label;
import static forager.ui.common.Controls.message;
import static forager.ui.common.Controls.muted;
import static forager.ui.common.Controls.named;
import static forager.ui.common.Controls.row;
import static forager.ui.common.Controls.segments;
import static forager.ui.common.Controls.shownIf;
import static forager.ui.common.Controls.shrinking;
import static forager.ui.common.Controls.spacer;
import static forager.ui.common.Controls.spoken;
import static forager.ui.common.Controls.styled;

import atlantafx.base.theme.Styles;
import forager.core.sql.TableName;
import forager.engine.Partition;
import forager.engine.Table;
import forager.engine.TableOwnership;
import forager.feature.catalog.GeneratedSql;
import forager.present.chart.Labels;
import forager.ui.common.AsyncPane;
import forager.ui.common.Controls;
import forager.ui.common.Focus;
import forager.ui.common.Navigator;
import forager.ui.common.Placeholders;
import forager.ui.common.Resting;
import forager.ui.common.TableSection;
import forager.ui.common.ViewContext;
import forager.ui.dashboard.DashboardView;
import forager.ui.export.ExportDialog;
import forager.ui.export.ExportViewModel;
import forager.ui.export.Exportable;
import forager.ui.grid.ResultGrid;
import forager.ui.profile.ProfileView;
import forager.ui.profile.ProfileViewModel;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

public final class TableTabView extends StackPane implements Resting {
    private static final int NARROW = 900;

    private final TableViewModel model;
    private final ViewContext context;
    private final DashboardView explore;
    private final Node rows;
    private final Node definition;
    private final ExportViewModel export;

    public TableTabView(TableViewModel model, ViewContext context, ExportViewModel export, DashboardView explore) {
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

    @Override
    public void setInFront(boolean inFront) {
        model.setInFront(inFront);
    }

    public void show(TableSection section) {
        model.section.set(section);
    }

    /** For a key. The keyboard goes to the page's button, from which Tab leads into the page. */
    public void turnTo(TableSection section) {
        if (model.sections().contains(section)) {
            show(section);
            Focus.first(this, "#table-sections .toggle-button:selected").ifPresent(Node::requestFocus);
        }
    }

    public DashboardView explore() {
        show(TableSection.EXPLORE);
        return explore;
    }

    public void showRowsOf(Partition partition) {
        model.partition.set(Optional.of(partition));
        show(TableSection.ROWS);
    }

    private Node heading(TableViewModel.Details details) {
        TableName name = model.name;
        Navigator open = context.navigator();
        String query = new GeneratedSql(context.connection().warehouse().dialect()).rows(name);
        HBox line = styled(
                row(
                        label(name.toString(), Styles.TITLE_4),
                        shownIf(widthProperty().greaterThan(NARROW - 200), badges(details)),
                        spacer()),
                "table-heading");
        List<Button> tools = new ArrayList<>(List.of(
                button("query-table", "Query", Feather.TERMINAL, () -> open.query(query), Styles.FLAT),
                button("sample-table-button", "Sample", Feather.FILTER, () -> open.downsample(name), Styles.FLAT),
                button("table-steps", "Steps", Feather.LIST, () -> open.steps(name), Styles.FLAT),
                button("Python", Feather.CODE, () -> open.transform(name), Styles.FLAT),
                button("Train", Feather.CPU, () -> open.train(name), Styles.FLAT)));
        tools.forEach(tool -> line.getChildren().add(shrinking(tool, widthProperty(), NARROW)));
        line.getChildren()
                .add(iconButton("describe-again", Feather.REFRESH_CW, "Describe the table again", model::refresh));
        return line;
    }

    private Node page(TableViewModel.Details details) {
        Table table = details.table();
        ObjectProperty<TableSection> section = model.section;
        HBox switcher = row(named("table-sections", segments(model.sections(), section, TableSection::title)));
        if (!table.partitionColumns().isEmpty()) {
            switcher.getChildren().add(shownIf(section.isEqualTo(TableSection.ROWS), partitionChoice(details)));
        }
        switcher.setMinWidth(0);
        switcher.getChildren().addAll(shownIf(widthProperty().greaterThan(NARROW), location(table)), spacer());
        if (model.canOptimize(table)) {
            Runnable optimize = () -> OptimizeDialog.open(context, model.name);
            switcher.getChildren()
                    .add(shrinking(
                            button("optimize", "Optimize…", Feather.ZAP, optimize, Styles.FLAT),
                            widthProperty(),
                            NARROW));
        }
        switcher.getChildren()
                .add(shrinking(
                        ExportDialog.opener(export, context, () -> new Exportable.WholeTable(model.name)),
                        widthProperty(),
                        NARROW));

        ProfileViewModel profiling = model.profileOf(details);
        StackPane body = new StackPane();
        Map<TableSection, Node> made = new EnumMap<>(TableSection.class);
        Consumer<TableSection> make = wanted -> made.computeIfAbsent(wanted, each -> {
            Node page = switch (each) {
                case EXPLORE -> explore;
                case ROWS -> rows;
                case COLUMNS ->
                    new AsyncPane<>(
                            model.remarks,
                            remarks ->
                                    named("schema", new ResultGrid(context, TableViewModel.columns(table, remarks))));
                case PROFILE -> new ProfileView(profiling, context);
                case PARTITIONS -> new PartitionsView(model.partitionsOf(details), context, this::showRowsOf);
                case DDL -> definition;
            };
            body.getChildren().add(shownIf(section.isEqualTo(each), page));
            return page;
        });
        // These outlive the page, and must leave the one before it.
        Stream.of(TableSection.EXPLORE, TableSection.ROWS, TableSection.DDL).forEach(make);
        follow(body, section, make);
        Node facts = named("table-facts", message(model.facts, Styles.TEXT_MUTED));
        Label comment = label(model.remarks
                .state()
                .map(state -> model.remarks
                        .value()
                        .map(remarks -> remarks.comment().replaceAll("\\s+", " "))
                        .orElse("")));
        comment.tooltipProperty().bind(comment.textProperty().map(Tooltip::new));
        Node stale = message(new SimpleStringProperty(details.staleness().orElse("")), "banner", "stale");
        return styled(
                new VBox(
                        new VBox(
                                heading(details),
                                facts,
                                shownIf(comment.textProperty().isNotEmpty(), comment)),
                        stale,
                        switcher,
                        ExportDialog.outcome(export),
                        growing(body)),
                "page",
                "table-page");
    }

    private static Node badges(TableViewModel.Details details) {
        Table table = details.table();
        HBox badges = row(label(Labels.title(table.kind().name().toLowerCase(Locale.ROOT)), "badge"));
        if (!table.format().isEmpty()) {
            badges.getChildren().add(label(table.format(), "badge"));
        }
        if (table.ownership().isPresent()) {
            boolean generated = details.data() == TableOwnership.Data.GENERATED;
            badges.getChildren()
                    .add(
                            generated
                                    ? label("Generated data", "badge", "generated")
                                    : label("Created by Forager", "badge"));
        }
        badges.setMinWidth(0);
        return badges;
    }

    private Node location(Table table) {
        if (!table.location().contains(":")) {
            return new Region();
        }
        HBox line = row(
                named("table-location", muted(table.location())),
                iconButton(Feather.COPY, "Copy the location", () -> copy(table.location())));
        context.connection().blobsAt(table.location()).ifPresent(found -> {
            Runnable show = () -> context.navigator().storage(found.getKey(), found.getValue());
            line.getChildren().add(iconButton("show-files", Feather.FOLDER, "Show its files", show));
        });
        return line;
    }

    private Node partitionChoice(TableViewModel.Details details) {
        List<Optional<Partition>> options = new ArrayList<>(List.of(Optional.empty()));
        details.partitions().forEach(partition -> options.add(Optional.of(partition)));
        Function<Optional<Partition>, String> text =
                option -> option.map(Partition::toString).orElse("Any partition");
        ComboBox<Optional<Partition>> box = spoken("Partition", choice("partition", options, model.partition, text));
        box.setMinWidth(130);
        return box;
    }
}
