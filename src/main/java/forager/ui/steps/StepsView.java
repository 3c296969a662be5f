package forager.ui.steps;

import static forager.ui.common.Controls.button;
import static forager.ui.common.Controls.choice;
import static forager.ui.common.Controls.code;
import static forager.ui.common.Controls.field;
import static forager.ui.common.Controls.growing;
import static forager.ui.common.Controls.label;
import static forager.ui.common.Controls.message;
import static forager.ui.common.Controls.named;
import static forager.ui.common.Controls.paragraph;
import static forager.ui.common.Controls.row;
import static forager.ui.common.Controls.segments;
import static forager.ui.common.Controls.spacer;
import static forager.ui.common.Controls.styled;
import static forager.ui.common.Controls.whenAnswered;

import atlantafx.base.theme.Styles;
import forager.core.data.Column;
import forager.core.data.Result;
import forager.core.job.Quantities;
import forager.feature.steps.StepPlan;
import forager.feature.steps.StepRunner;
import forager.present.chart.Labels;
import forager.ui.common.AsyncPane;
import forager.ui.common.AsyncState;
import forager.ui.common.Disposable;
import forager.ui.common.Form;
import forager.ui.common.Navigator;
import forager.ui.common.Placeholders;
import forager.ui.export.ExportDialog;
import forager.ui.grid.ResultGrid;
import forager.ui.result.ResultViews;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.collections.FXCollections;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ButtonBar;
import javafx.scene.control.ButtonType;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

public final class StepsView extends StackPane implements Disposable {
    private enum Face {
        ROWS,
        CHART,
        SQL
    }

    private final StepsViewModel model;
    private final Navigator navigator;
    private final ObjectProperty<Face> face = new SimpleObjectProperty<>(Face.ROWS);
    private final StackPane body = new StackPane();
    private Optional<ResultViews> faces = Optional.empty();
    private final Node preview;
    private final Node running;

    public StepsView(StepsViewModel model, Navigator navigator) {
        this.model = model;
        this.navigator = navigator;
        this.preview = new AsyncPane<>(
                model.preview,
                () -> Placeholders.empty(
                        Feather.EYE,
                        "This is a view",
                        "Its first rows may take a whole query on the cluster.",
                        button("Preview", () -> model.open(true), Styles.ACCENT)),
                this::preview);
        this.running = new AsyncPane<>(model.run, Region::new, done -> new Region(), model::runAll);
        Node page = page();
        getChildren().add(new AsyncPane<>(model.opened, Region::new, found -> page));
        model.answer.addListener((observable, before, now) -> {
            faces.ifPresent(ResultViews::close);
            faces = now.map(answer -> new ResultViews(model.site, answer));
        });
        Stream.of(face, model.answer, model.plan, model.run.state())
                .forEach(state -> state.addListener((observable, before, now) -> show()));
        show();
    }

    @Override
    public void dispose() {
        model.forgetAnswer();
    }

    private Node page() {
        Button run = named("run-steps", button("Run on all rows", Feather.PLAY, model::runAll));
        Button write = named("write-steps", button("Write a table…", Feather.DATABASE, this::askTable, Styles.FLAT));
        run.disableProperty().bind(model.run.running());
        write.disableProperty().bind(model.write.running());
        body.setMinSize(0, 0);
        VBox right = new VBox(
                6,
                row(
                        segments(
                                List.of(Face.values()),
                                face,
                                each -> each == Face.SQL
                                        ? "SQL"
                                        : Labels.title(each.name().toLowerCase(Locale.ROOT))),
                        run,
                        spacer(),
                        write,
                        ExportDialog.opener(model.export, model::exportable)),
                ExportDialog.outcome(model.export),
                message(
                        model.write.state().map(state -> model.write.value().orElse("")),
                        Styles.SUCCESS,
                        Styles.TEXT_SMALL),
                message(model.write.problem(), Styles.DANGER, "problem"),
                growing(body));
        right.setMinWidth(0);
        return styled(
                new VBox(
                        label("Steps on " + model.table, Styles.TITLE_4),
                        growing(new HBox(14, new StepList(model), growing(right)))),
                "page");
    }

    private void show() {
        Optional<ResultViews> answer = faces.filter(any -> !(model.run.state().get() instanceof AsyncState.Failed));
        Node content;
        if (face.get() == Face.SQL) {
            content = model.plan.get().map(this::sql).orElseGet(Region::new);
        } else if (answer.isPresent()) {
            content = face.get() == Face.CHART
                    ? answer.get().chart(navigator)
                    : answer.get().rows("outcome");
        } else if (!model.run.isIdle()) {
            content = running;
        } else {
            content = face.get() == Face.ROWS
                    ? preview
                    : Placeholders.empty(
                            Feather.BAR_CHART_2,
                            "No chart yet",
                            "A chart is of all the rows. Run the steps on them first.");
        }
        if (!body.getChildren().contains(content)) {
            body.getChildren().setAll(content);
        }
    }

    private Node sql(StepPlan plan) {
        String query = plan.outcome().query();
        return new VBox(
                6,
                growing(named("steps-sql", code(query))),
                button("Open in the editor", Feather.TERMINAL, () -> navigator.query(query), Styles.SMALL));
    }

    private Node preview(StepRunner.Preview seen) {
        boolean more = model.opened
                .value()
                .flatMap(StepsViewModel.Opened::firstRows)
                .filter(Result::cutOff)
                .isPresent();
        String rows = "the table's first " + Quantities.count(StepRunner.PREVIEWED_ROWS, "row");
        Label caption = seen.partial()
                ? paragraph(
                        "Partial: these figures cover only " + rows + ". Run on all rows for the true ones.", "banner")
                : paragraph(
                        more ? "A preview, from " + rows + "." : "From all of the table's rows.",
                        Styles.TEXT_MUTED,
                        Styles.TEXT_SMALL);
        return new VBox(4, caption, growing(named("steps-preview", new ResultGrid(model.site.app(), seen.rows()))));
    }

    private void askTable() {
        StringProperty table = new SimpleStringProperty(model.table + "_clean");
        StringProperty partition = new SimpleStringProperty("");
        List<String> names = Stream.concat(
                        Stream.of(""),
                        model.plan.get().orElseThrow().outcome().columns().stream()
                                .map(Column::name))
                .toList();
        Form form = new Form();
        form.add("Table", field("outcome-table", table, "DATABASE.TABLE"));
        form.add(
                "Partition by",
                choice(
                        "outcome-partition",
                        FXCollections.observableArrayList(names),
                        partition,
                        name -> name.isEmpty() ? "Nothing" : name));
        form.hint(
                model.site.isLocal()
                        ? "It becomes a table on Local."
                        : "The cluster writes it as Parquet. No row passes through this computer.");
        ButtonType write = new ButtonType("Write", ButtonBar.ButtonData.OK_DONE);
        whenAnswered(
                model.site.app().dialogs().dialog("Write the outcome", form, ButtonType.CANCEL, write),
                write,
                () -> model.write(
                        table.get().strip(), Optional.of(partition.get()).filter(name -> !name.isEmpty())));
    }
}
