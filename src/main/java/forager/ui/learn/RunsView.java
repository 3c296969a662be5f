package forager.ui.learn;

import static forager.ui.common.Controls.button;
import static forager.ui.common.Controls.label;
import static forager.ui.common.Controls.message;
import static forager.ui.common.Controls.named;
import static forager.ui.common.Controls.row;
import static forager.ui.common.Controls.spacer;
import static forager.ui.common.Controls.spoken;
import static forager.ui.common.Controls.styled;

import atlantafx.base.theme.Styles;
import forager.feature.learn.ModelCard;
import forager.feature.learn.ModelFile;
import forager.feature.learn.ReportCharts;
import forager.feature.pack.TaskKind;
import forager.ui.common.AppContext;
import forager.ui.common.ChartPane;
import forager.ui.common.Navigator;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.beans.binding.Bindings;
import javafx.beans.property.ReadOnlyStringWrapper;
import javafx.collections.ObservableList;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.SelectionMode;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableView;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** The kept models. Those that are selected are set side by side. */
final class RunsView extends VBox {
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("d MMM HH:mm:ss", Locale.US);
    private static final int MOST_COMPARED = 7;

    private final AppContext app;
    private final TableView<ModelFile> table =
            named("runs", styled(spoken("Trained models", new TableView<>()), Styles.DENSE, "grid"));

    RunsView(TrainViewModel model, Navigator navigator) {
        this.app = model.site.app();
        column("Trained", 136, RunsView::time);
        column("Model", 164, ModelCard::title);
        column(
                "Rows",
                168,
                card -> card.request().table()
                        + (card.request().only().isEmpty()
                                ? ""
                                : ", " + card.request().only()));
        column("Features", 84, card -> String.valueOf(card.features().size()));
        column("Seed", 54, card -> String.valueOf(card.request().seed()));
        column("Score", 244, ModelCard::headline);
        table.setPlaceholder(label("No models yet", Styles.TEXT_MUTED));
        table.getSelectionModel().setSelectionMode(SelectionMode.MULTIPLE);
        table.setPrefHeight(176);
        model.runs.whenDone(table.getItems()::setAll);
        model.runs.value().ifPresent(table.getItems()::setAll);
        ObservableList<ModelFile> chosen = table.getSelectionModel().getSelectedItems();
        Button open =
                named("open-run", button("Open", () -> List.copyOf(chosen).forEach(navigator::model), Styles.SMALL));
        Button delete = named(
                "delete-runs", button("Delete…", () -> model.delete(List.copyOf(chosen)), Styles.SMALL, Styles.FLAT));
        Stream.of(open, delete).forEach(button -> button.disableProperty().bind(Bindings.isEmpty(chosen)));
        table.setOnMouseClicked(event -> {
            if (event.getClickCount() == 2) {
                open.fire();
            }
        });
        HBox comparison = named("comparison", new HBox(12));
        chosen.subscribe(() -> comparison
                .getChildren()
                .setAll(compare(chosen.stream()
                        .limit(MOST_COMPARED)
                        .map(ModelFile::card)
                        .toList())));
        Button file = named(
                "open-model-file",
                button(
                        "Open a model file…",
                        () -> app.dialogs()
                                .files("The model to open")
                                .forEach(path -> app.runMinor(
                                        "Open " + path.getFileName(),
                                        progress -> ModelFile.read(path),
                                        navigator::model)),
                        Styles.SMALL,
                        Styles.FLAT));
        getChildren()
                .addAll(
                        row(
                                label("Runs", Styles.TEXT_BOLD),
                                label("Select up to " + MOST_COMPARED + " to compare them.", Styles.TEXT_MUTED),
                                spacer(),
                                open,
                                delete,
                                file),
                        message(model.runs.problem(), Styles.DANGER),
                        table,
                        comparison);
        setSpacing(6);
    }

    private static String time(ModelCard card) {
        return TIME.format(Instant.parse(card.trained()).atZone(ZoneId.systemDefault()));
    }

    private void column(String title, int width, Function<ModelCard, String> text) {
        TableColumn<ModelFile, String> column = new TableColumn<>(title);
        column.setCellValueFactory(
                cell -> new ReadOnlyStringWrapper(text.apply(cell.getValue().card())));
        column.setPrefWidth(width);
        column.setSortable(false);
        table.getColumns().add(column);
    }

    private List<Node> compare(List<ModelCard> cards) {
        if (cards.size() < 2) {
            return List.of();
        }
        List<String> names = IntStream.range(0, cards.size())
                .mapToObj(i -> (i + 1) + ". " + cards.get(i).title()
                        + (cards.get(i).evaluation().latestLeads() ? ", latest rows" : ""))
                .toList();
        boolean sameRows = cards.stream()
                        .map(card -> List.of(
                                card.request().table(),
                                card.request().only(),
                                card.request().target(),
                                card.request().seed(),
                                card.evaluation().latestLeads()
                                        ? card.evaluation().latest().get(0).column()
                                        : "",
                                card.evaluation().leading().heldOutRows()))
                        .distinct()
                        .count()
                == 1;
        List<Node> tiles = new ArrayList<>(List.of(ReportView.tile(
                sameRows
                        ? (cards.get(0).evaluation().latestLeads() ? "Scores on the latest rows" : "Scores")
                        : "Scores, which are not on the same rows and target",
                new ChartPane(app.palette(), ReportCharts.scores(cards, names)::draw))));
        if (cards.stream().allMatch(card -> card.request().task() == TaskKind.BINARY)) {
            tiles.add(
                    ReportView.tile("ROC curves", new ChartPane(app.palette(), ReportCharts.roc(cards, names)::draw)));
        }
        return tiles;
    }
}
