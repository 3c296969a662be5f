package forager.ui.learn;

import static forager.ui.common.Controls.bold;
import static forager.ui.common.Controls.button;
import static forager.ui.common.Controls.dense;
import static forager.ui.common.Controls.linkButton;
import static forager.ui.common.Controls.message;
import static forager.ui.common.Controls.muted;
import static forager.ui.common.Controls.named;
import static forager.ui.common.Controls.onDoubleClick;
import static forager.ui.common.Controls.row;
import static forager.ui.common.Controls.spacer;
import static forager.ui.common.Controls.styled;

import atlantafx.base.theme.Styles;
import forager.feature.learn.Evaluation;
import forager.feature.learn.ModelCard;
import forager.feature.learn.ModelFile;
import forager.feature.learn.ReportCharts;
import forager.feature.learn.TrainRequest;
import forager.feature.pack.TaskKind;
import forager.ui.common.ColumnPane;
import forager.ui.common.ViewContext;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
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

/** The kept models. Those that are selected are set side by side. */
final class RunsView extends ColumnPane {
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("d MMM HH:mm:ss", Locale.US);
    private static final int MAX_COMPARED = 7;

    private final ViewContext context;
    private final TableView<ModelFile> table = styled(dense("runs", "Trained models", new TableView<>()), "listing");

    RunsView(TrainViewModel model, ViewContext context) {
        this.context = context;
        column("Trained", 136, RunsView::time);
        column("Model", 164, ModelCard::title);
        column("Rows", 168, card -> rows(card.request()));
        column("Features", 84, card -> String.valueOf(card.features().size()));
        column("Seed", 54, card -> String.valueOf(card.request().seed()));
        column("Score", 244, ModelCard::headline);
        table.setPlaceholder(muted("No models yet"));
        table.getSelectionModel().setSelectionMode(SelectionMode.MULTIPLE);
        table.setPrefHeight(176);
        model.runs.state().subscribe(state -> model.runs.value().ifPresent(table.getItems()::setAll));
        ObservableList<ModelFile> chosen = table.getSelectionModel().getSelectedItems();
        Button open =
                button("open-run", "Open", () -> List.copyOf(chosen).forEach(context.navigator()::model), Styles.SMALL);
        Button delete =
                button("delete-runs", "Delete…", () -> model.delete(List.copyOf(chosen)), Styles.SMALL, Styles.FLAT);
        Stream.of(open, delete).forEach(button -> button.disableProperty().bind(Bindings.isEmpty(chosen)));
        onDoubleClick(table, open::fire);
        HBox comparison = named("comparison", new HBox(12));
        chosen.subscribe(() -> {
            List<ModelCard> cards =
                    chosen.stream().limit(MAX_COMPARED).map(ModelFile::card).toList();
            comparison.getChildren().setAll(compare(cards));
        });
        Button file = named(
                "open-model-file", linkButton("Open a model file…", () -> model.openFiles(context.navigator()::model)));
        add(row(
                bold("Runs"),
                muted("Select up to " + MAX_COMPARED + " to compare them."),
                spacer(),
                open,
                delete,
                file));
        add(message(model.runs.problem(), Styles.DANGER), table, comparison);
        setSpacing(6);
    }

    private static String rows(TrainRequest request) {
        return request.table() + (request.only().isEmpty() ? "" : ", " + request.only());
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
        String title = cards.get(0).evaluation().latestLeads() ? "Scores on the latest rows" : "Scores";
        if (cards.stream().map(RunsView::testRows).distinct().count() > 1) {
            title = "Scores, which are not on the same rows and target";
        }
        Node scores = ReportView.tile(title, context.chart(ReportCharts.scores(cards, names)));
        if (cards.stream().allMatch(card -> card.request().task() == TaskKind.BINARY)) {
            return List.of(scores, ReportView.tile("ROC curves", context.chart(ReportCharts.roc(cards, names))));
        }
        return List.of(scores);
    }

    /** Equal for models that were scored on the same rows and target. */
    private static List<Object> testRows(ModelCard card) {
        TrainRequest request = card.request();
        Evaluation evaluation = card.evaluation();
        String order = evaluation.latestLeads() ? evaluation.latest().get(0).column() : "";
        return List.of(
                rows(request),
                request.target(),
                request.seed(),
                order,
                evaluation.leading().heldOutRows());
    }
}
