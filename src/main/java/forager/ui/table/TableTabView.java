package forager.ui.table;

import static forager.ui.common.Controls.button;
import static forager.ui.common.Controls.choice;
import static forager.ui.common.Controls.copy;
import static forager.ui.common.Controls.growing;
import static forager.ui.common.Controls.iconButton;
import static forager.ui.common.Controls.label;
import static forager.ui.common.Controls.message;
import static forager.ui.common.Controls.named;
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
import forager.engine.Partition;
import forager.engine.Table;
import forager.engine.TableOwnership;
import forager.present.chart.Labels;
import forager.ui.common.AsyncPane;
import forager.ui.common.AsyncState;
import forager.ui.common.Controls;
import forager.ui.common.Disposable;
import forager.ui.common.Navigator;
import forager.ui.common.Placeholders;
import forager.ui.export.ExportDialog;
import forager.ui.export.ExportViewModel;
import forager.ui.export.Exportable;
import forager.ui.grid.ResultGrid;
import forager.ui.profile.ProfileView;
import forager.ui.profile.ProfileViewModel;
import forager.ui.profile.SummaryView;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.collections.FXCollections;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ListView;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

public final class TableTabView extends StackPane implements Disposable {
    private enum Section {
        SCHEMA,
        ROWS,
        PROFILE,
        SUMMARIES,
        PARTITIONS,
        DDL
    }

    private final TableViewModel model;
    private final Navigator navigator;
    private final ObjectProperty<Section> section = new SimpleObjectProperty<>(Section.SCHEMA);
    private final Node rows;
    private final Node definition;
    private final ExportViewModel export;
    private Optional<ProfileViewModel> profile = Optional.empty();

    public TableTabView(TableViewModel model, Navigator navigator) {
        this.model = model;
        this.navigator = navigator;
        rows = new AsyncPane<>(
                model.rows(),
                () -> Placeholders.empty(
                        Feather.EYE,
                        "This is a view",
                        "Its first rows may take a whole query on the cluster.",
                        named("preview-view", button("Show the first rows", model::fetchRows, Styles.ACCENT))),
                result -> new ResultGrid(model.site().app(), result));
        export = new ExportViewModel(model.site().app(), navigator::localTablesChanged);
        definition = new AsyncPane<>(model.definition(), Region::new, Controls::code);
        getChildren().add(new AsyncPane<>(model.details(), Region::new, this::page));
        section.addListener((observable, before, now) -> fetchWhatIsShown());
        model.details().whenDone(details -> fetchWhatIsShown());
        model.partition().addListener((observable, before, now) -> {
            model.rows().show(new AsyncState.Idle<>());
            fetchWhatIsShown();
        });
    }

    @Override
    public void dispose() {
        model.dispose();
        profile.ifPresent(ProfileViewModel::cancel);
    }

    public void showRowsOf(Partition partition) {
        model.partition().set(Optional.of(partition));
        section.set(Section.ROWS);
    }

    private void fetchWhatIsShown() {
        if (section.get() == Section.ROWS && model.rows().isIdle() && model.previewsUnasked()) {
            model.fetchRows();
        } else if (section.get() == Section.DDL && model.definition().isIdle()) {
            model.fetchDefinition();
        }
    }

    private Node page(TableViewModel.Details details) {
        Table table = details.table();
        HBox heading = row(label(model.name().toString(), Styles.TITLE_4));
        heading.getChildren()
                .addAll(
                        spacer(),
                        named(
                                "query-table",
                                button(
                                        "Query",
                                        Feather.TERMINAL,
                                        () -> navigator.query("SELECT *\nFROM "
                                                + model.site()
                                                        .warehouse()
                                                        .dialect()
                                                        .quoteIdentifier(model.name()) + "\nLIMIT 1000;\n"),
                                        Styles.FLAT)),
                        named(
                                "table-steps",
                                button("Steps", Feather.LIST, () -> navigator.steps(model.name()), Styles.FLAT)),
                        button(
                                "Sample",
                                Feather.FILTER,
                                () -> navigator.downsample(Optional.of(model.name())),
                                Styles.FLAT),
                        button(
                                "Python",
                                Feather.CODE,
                                () -> navigator.transform(Optional.of(model.name())),
                                Styles.FLAT),
                        button("Train", Feather.CPU, () -> navigator.train(model.name()), Styles.FLAT),
                        named(
                                "describe-again",
                                iconButton(Feather.REFRESH_CW, "Describe the table again", model::refresh)));

        boolean partitioned = !table.partitionColumns().isEmpty();
        List<Section> sections = Arrays.stream(Section.values())
                .filter(each -> partitioned || each != Section.PARTITIONS)
                .toList();
        HBox switcher = row(segments(sections, section, each -> title(each, details)));
        if (partitioned) {
            switcher.getChildren().add(shownIf(section.isEqualTo(Section.ROWS), partitionChoice(details)));
        }
        // A profile that is running, or has run, outlives a new description that says the same.
        ProfileViewModel profiling = profile.filter(
                        old -> old.table().equals(table) && old.partitions().equals(details.partitions()))
                .orElseGet(() -> new ProfileViewModel(model.site(), table, details.partitions()));
        profile = Optional.of(profiling);
        switcher.getChildren().add(spacer());
        if (!model.site().isLocal()
                && table.kind() != Table.Kind.VIEW
                && !List.of("ORC", "Parquet").contains(table.format())) {
            switcher.getChildren()
                    .add(named(
                            "optimize",
                            button(
                                    "Optimize…",
                                    Feather.ZAP,
                                    () -> OptimizeDialog.open(model.site(), model.name(), navigator),
                                    Styles.FLAT)));
        }
        switcher.getChildren().add(ExportDialog.opener(export, () -> Exportable.table(model.site(), model.name())));
        StackPane body = new StackPane(
                shownIf(section.isEqualTo(Section.PROFILE), new ProfileView(profiling)),
                shownIf(section.isEqualTo(Section.SUMMARIES), new SummaryView(profiling, navigator)),
                shownIf(section.isEqualTo(Section.SCHEMA), schema(table)),
                shownIf(section.isEqualTo(Section.ROWS), rows),
                shownIf(section.isEqualTo(Section.PARTITIONS), partitions(details)),
                shownIf(section.isEqualTo(Section.DDL), definition));
        return styled(
                new VBox(
                        new VBox(2, heading, row(badges(details), location(table))),
                        message(new SimpleStringProperty(details.staleness().orElse("")), "banner", "stale"),
                        switcher,
                        ExportDialog.outcome(export),
                        growing(body)),
                "page");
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
        badges.setMinWidth(USE_PREF_SIZE);
        return badges;
    }

    private static String title(Section section, TableViewModel.Details details) {
        return switch (section) {
            case SCHEMA -> "Schema";
            case ROWS -> "First rows";
            case PARTITIONS ->
                "Partitions (" + Quantities.exact(details.partitions().size()) + ")";
            case PROFILE -> "Profile";
            case SUMMARIES -> "Summaries";
            case DDL -> "DDL";
        };
    }

    private Node location(Table table) {
        if (!table.location().contains(":")) {
            return label(table.location(), Styles.TEXT_MUTED);
        }
        HBox line = row(
                named("table-location", label(table.location(), Styles.TEXT_MUTED)),
                iconButton(Feather.COPY, "Copy the location", () -> copy(table.location())));
        model.site()
                .blobsAt(table.location())
                .ifPresent(found -> line.getChildren()
                        .add(named(
                                "show-files",
                                button(
                                        "Show its files",
                                        Feather.FOLDER,
                                        () -> navigator.storage(found.getKey(), found.getValue()),
                                        Styles.FLAT,
                                        Styles.SMALL))));
        return line;
    }

    private Node partitionChoice(TableViewModel.Details details) {
        List<Optional<Partition>> options = Stream.concat(
                        Stream.of(Optional.<Partition>empty()),
                        details.partitions().stream().map(Optional::of))
                .toList();
        return spoken(
                "Partition",
                choice(
                        "partition",
                        FXCollections.observableArrayList(options),
                        model.partition(),
                        option -> option.map(Partition::toString).orElse("Any partition")));
    }

    private Node schema(Table table) {
        List<Row> lines = table.allColumns().stream()
                .map(column -> Row.of(
                        column.name(), column.type(), table.partitionColumns().contains(column) ? "yes" : ""))
                .toList();
        return named(
                "schema",
                new ResultGrid(
                        model.site().app(), Result.of("column string, type string, partition key string", lines)));
    }

    private Node partitions(TableViewModel.Details details) {
        ListView<Partition> list = styled(
                spoken("Partitions", new ListView<>(FXCollections.observableArrayList(details.partitions()))),
                Styles.DENSE);
        list.setPlaceholder(label("No partitions yet", Styles.TEXT_MUTED));
        Button show = button(
                "Show its first rows", () -> showRowsOf(list.getSelectionModel().getSelectedItem()), Styles.SMALL);
        show.disableProperty()
                .bind(list.getSelectionModel().selectedItemProperty().isNull());
        list.setOnMouseClicked(event -> {
            if (event.getClickCount() == 2) {
                show.fire();
            }
        });
        return new VBox(8, growing(list), show);
    }
}
