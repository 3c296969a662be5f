package forager.ui.explore;

import static forager.ui.common.Controls.button;
import static forager.ui.common.Controls.growing;
import static forager.ui.common.Controls.iconButton;
import static forager.ui.common.Controls.label;
import static forager.ui.common.Controls.message;
import static forager.ui.common.Controls.named;
import static forager.ui.common.Controls.row;
import static forager.ui.common.Controls.scrolling;
import static forager.ui.common.Controls.shownIf;
import static forager.ui.common.Controls.spacer;
import static forager.ui.common.Controls.styled;

import atlantafx.base.theme.Styles;
import forager.explore.Findings;
import forager.job.Failure;
import forager.pack.Exploration;
import forager.pack.Headline;
import forager.pack.Packs;
import forager.ui.common.AsOf;
import forager.ui.common.Disposable;
import forager.ui.common.ParameterFields;
import forager.ui.common.Placeholders;
import forager.ui.common.Request;
import forager.ui.common.RequestPane;
import forager.ui.common.Screens;
import forager.warehouse.MissingTable;
import java.util.ArrayList;
import java.util.List;
import javafx.beans.binding.Bindings;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.collections.ListChangeListener;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.ColumnConstraints;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

public final class OverviewView extends VBox implements Disposable {
    private static final int TILE_HEIGHT = 318;

    private final OverviewModel model;
    private final Screens screens;
    private final HBox headlines = named("headlines", styled(row(), "headlines"));
    private final GridPane tiles = styled(new GridPane(), "tiles");
    private final StackPane age = new StackPane();
    private final Node status;
    private final Node page;
    private final StackPane body = new StackPane();
    private final StringProperty generated = new SimpleStringProperty("");

    public OverviewView(OverviewModel model, Screens screens) {
        this.model = model;
        this.screens = screens;
        FlowPane bar = ParameterFields.bar(model.values(), model.site(), model::run);
        bar.getChildren().add(named("run-overview", button("Run", Feather.PLAY, model::run, Styles.ACCENT)));
        for (int i = 0; i < 2; i++) {
            ColumnConstraints half = new ColumnConstraints();
            half.setPercentWidth(50);
            tiles.getColumnConstraints().add(half);
        }
        status = new RequestPane<>(model.job(), this::notRun, done -> new Region(), model::run);
        page = scrolling(styled(
                new VBox(shownIf(Bindings.isNotEmpty(headlines.getChildren()), headlines), tiles), "overview"));
        getChildren()
                .addAll(
                        styled(
                                new VBox(
                                        6,
                                        row(growing(bar), age, report()),
                                        message(model.values().problem(), Styles.DANGER, "problem")),
                                "overview-bar"),
                        message(generated, "banner"),
                        growing(body));
        model.answers().addListener((ListChangeListener<Findings>) change -> show());
        model.job().state().addListener((observable, before, now) -> show());
        show();
    }

    @Override
    public void dispose() {
        model.dispose();
    }

    private Node report() {
        Button save = named(
                "save-report",
                iconButton(
                        Feather.FILE_TEXT,
                        "Save the overview as an HTML report",
                        () -> new Saving(model.site(), model.pack()).report(List.copyOf(model.answers()))));
        save.disableProperty()
                .bind(Bindings.size(model.answers())
                        .isNotEqualTo(model.explorations().size()));
        return save;
    }

    private void show() {
        List<Findings> answers = model.answers();
        tiles.getChildren().removeIf(tile -> !answers.contains(tile.getUserData()));
        for (int i = tiles.getChildren().size(); i < answers.size(); i++) {
            tiles.add(tile(answers.get(i)), i % 2, i / 2);
        }
        headlines
                .getChildren()
                .setAll(answers.stream()
                        .flatMap(each -> each.headlines().stream())
                        .map(OverviewView::headline)
                        .toList());
        age.getChildren()
                .setAll(answers.stream()
                        .limit(1)
                        .map(first -> new AsOf(first.asOf()))
                        .toList());
        generated.set(
                answers.stream().anyMatch(Findings::generated)
                        ? "These trips are generated, to show what Forager does. Load data brings in the real ones."
                        : "");

        if (answers.isEmpty()) {
            body.getChildren().setAll(isDataMissing() ? noData() : status);
            return;
        }
        if (!body.getChildren().contains(page)) {
            body.getChildren().setAll(page);
        }
        // The next tile's place shows how the job is doing, or why it stopped.
        if (answers.size() < model.explorations().size()) {
            VBox waiting = styled(new VBox(growing(status)), "tile");
            waiting.setMinHeight(TILE_HEIGHT);
            tiles.add(waiting, answers.size() % 2, answers.size() / 2);
        }
    }

    private boolean isDataMissing() {
        return model.job().state().get() instanceof Request.Failed<?> failed
                && failed.failure() instanceof MissingTable;
    }

    private Node notRun() {
        return model.site().isLocal()
                ? new Region()
                : Placeholders.empty(
                        Feather.GRID,
                        model.pack().title(),
                        "The overview scans this pack's tables, so nothing is read on "
                                + model.site().title() + " until you press Run.");
    }

    private Node noData() {
        List<Node> actions = new ArrayList<>();
        if (!model.pack().tables().isEmpty()) {
            actions.add(button("Load data", Feather.DOWNLOAD, screens::load, Styles.ACCENT));
        }
        if (model.site().isLocal() && model.pack().name().equals(Packs.WALKTHROUGH)) {
            actions.add(button("Show generated data", () -> model.showDemo(false)));
        }
        String why = model.job().state().get() instanceof Request.Failed<?> failed
                ? failed.failure().getMessage()
                : "";
        return Placeholders.empty(Feather.INBOX, "No data here yet", why, actions.toArray(Node[]::new));
    }

    private static Node headline(Headline.Figure figure) {
        VBox card = styled(
                new VBox(
                        label(figure.label(), Styles.TEXT_MUTED, Styles.TEXT_SMALL),
                        row(
                                label(figure.brief(), "figure"),
                                label(
                                        figure.brief().equals(figure.exact()) ? "" : figure.exact(),
                                        Styles.TEXT_MUTED,
                                        Styles.TEXT_SMALL))),
                "headline");
        card.setPrefWidth(0);
        return growing(card);
    }

    private Node tile(Findings findings) {
        Exploration exploration = findings.exploration();
        Label title = label(exploration.title(), Styles.TEXT_BOLD);
        title.setMinWidth(USE_PREF_SIZE);
        title.setTooltip(new Tooltip(exploration.question()));
        HBox heading = row(
                title,
                label(findings.arguments().describe(), Styles.TEXT_MUTED, Styles.TEXT_SMALL),
                spacer(),
                iconButton(
                        Feather.MAXIMIZE_2,
                        "Open in a tab of its own",
                        () -> screens.exploration(
                                model.pack(), exploration, findings.arguments().values())));
        Node content;
        try {
            content = new FindingsView(findings, new Saving(model.site(), model.pack()));
        } catch (Failure e) {
            content = Placeholders.failed(e, model::run);
        }
        VBox tile = styled(new VBox(heading, growing(content)), "tile");
        tile.setPrefSize(0, TILE_HEIGHT);
        tile.setMinHeight(TILE_HEIGHT);
        tile.setUserData(findings);
        return tile;
    }
}
