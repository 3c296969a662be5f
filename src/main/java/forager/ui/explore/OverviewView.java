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
import static forager.ui.common.Controls.styled;

import atlantafx.base.theme.Styles;
import forager.engine.MissingTableException;
import forager.feature.explore.ExplorationResult;
import forager.feature.pack.Headline;
import forager.feature.pack.Packs;
import forager.ui.common.AsOf;
import forager.ui.common.AsyncPane;
import forager.ui.common.AsyncState;
import forager.ui.common.Disposable;
import forager.ui.common.Navigator;
import forager.ui.common.ParameterFields;
import forager.ui.common.Placeholders;
import java.util.ArrayList;
import java.util.List;
import javafx.animation.AnimationTimer;
import javafx.beans.binding.Bindings;
import javafx.beans.binding.BooleanBinding;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.collections.ListChangeListener;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.layout.ColumnConstraints;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

public final class OverviewView extends VBox implements Disposable {

    private final OverviewViewModel model;
    private final Navigator navigator;
    private final HBox headlines = named("headlines", styled(row(), "headlines"));
    private final GridPane tiles = styled(new GridPane(), "tiles");
    private final StackPane age = new StackPane();
    private final Node status;
    private final Node page;
    private final StackPane body = new StackPane();
    private final StringProperty generated = new SimpleStringProperty("");
    private final StringProperty staleness = new SimpleStringProperty("");
    private final List<Tile> drawn = new ArrayList<>();
    private final VBox waiting = styled(new VBox(), "tile");
    /** One tile in each frame, so that the window answers in between. */
    private final AnimationTimer drawing = new AnimationTimer() {
        @Override
        public void handle(long now) {
            if (!drawNextTile()) {
                stop();
            }
        }
    };

    public OverviewView(OverviewViewModel model, Navigator navigator) {
        this.model = model;
        this.navigator = navigator;
        FlowPane bar = ParameterFields.bar(model.values, model.site, model::apply);
        Button run = named("run-overview", button("Run", Feather.PLAY, model::apply, Styles.ACCENT));
        Button again = named("scan-again", iconButton(Feather.REFRESH_CW, "Scan the tables again", model::run));
        again.disableProperty().bind(model.job.running());
        BooleanBinding answered = model.current.and(Bindings.size(model.answers).isEqualTo(model.explorations.size()));
        run.visibleProperty().bind(answered.not());
        bar.getChildren().add(run);
        waiting.setMinHeight(Tile.HEIGHT);
        for (int i = 0; i < 2; i++) {
            ColumnConstraints half = new ColumnConstraints();
            half.setPercentWidth(50);
            tiles.getColumnConstraints().add(half);
        }
        status = new AsyncPane<>(model.job, this::notRun, done -> new Region(), model::run);
        page = scrolling(styled(
                new VBox(shownIf(Bindings.isNotEmpty(headlines.getChildren()), headlines), tiles), "overview"));
        getChildren()
                .addAll(
                        styled(
                                new VBox(
                                        6,
                                        row(
                                                growing(bar),
                                                age,
                                                shownIf(Bindings.isNotEmpty(model.answers), again),
                                                report()),
                                        message(model.values.problem(), Styles.DANGER, "problem")),
                                "overview-bar"),
                        message(generated, "banner"),
                        message(staleness, "banner", "stale"),
                        message(
                                Bindings.createStringBinding(
                                        this::caveat,
                                        model.remembered,
                                        model.current,
                                        model.job.state(),
                                        model.answers),
                                "banner"),
                        growing(body));
        model.answers.addListener((ListChangeListener<ExplorationResult>) change -> show());
        model.job.state().addListener((observable, before, now) -> show());
        show();
    }

    @Override
    public void dispose() {
        drawing.stop();
        model.dispose();
    }

    private Node report() {
        Button save = named(
                "save-report",
                iconButton(
                        Feather.FILE_TEXT,
                        "Save the overview as an HTML report",
                        () -> new ExplorationSaver(model.site, model.pack).report(List.copyOf(model.answers))));
        save.disableProperty().bind(Bindings.size(model.answers).isNotEqualTo(model.explorations.size()));
        return save;
    }

    private void show() {
        List<ExplorationResult> answers = model.answers;
        while (drawn.size() > answers.size()) {
            tiles.getChildren().remove(drawn.remove(drawn.size() - 1));
        }
        tiles.getChildren().remove(waiting);
        drawing.start();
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
        staleness.set(ExplorationResult.staleness(answers));
        generated.set(
                answers.stream().anyMatch(ExplorationResult::generated)
                        ? "These trips are generated, to show what Forager does. Load data brings in the real ones."
                        : "");

        if (answers.isEmpty() || isDataMissing()) {
            body.getChildren().setAll(isDataMissing() ? noData() : status);
            return;
        }
        if (!body.getChildren().contains(page)) {
            body.getChildren().setAll(page);
        }
        // The next tile's place shows how the job is doing, or why it stopped.
        if (answers.size() < model.explorations.size()) {
            waiting.getChildren().setAll(growing(status));
            tiles.add(waiting, answers.size() % 2, answers.size() / 2);
        }
    }

    /** Returns false if every tile is up to date. */
    private boolean drawNextTile() {
        for (int i = 0; i < model.answers.size(); i++) {
            ExplorationResult findings = model.answers.get(i);
            if (i == drawn.size()) {
                drawn.add(new Tile(model, navigator, findings));
                tiles.add(drawn.get(i), i % 2, i / 2);
                return true;
            }
            ExplorationResult old = drawn.get(i).findings();
            if (!old.equals(findings)) {
                drawn.get(i).show(findings);
                if (!old.result().equals(findings.result())) {
                    return true;
                }
            }
        }
        return false;
    }

    /** Why the answers in sight may not be those of the tables as they are now. */
    private String caveat() {
        if (model.answers.size() == model.explorations.size()
                && !isDataMissing()
                && model.job.state().get() instanceof AsyncState.Failed<?> failed) {
            return "These answers are from before. The new scan failed: "
                    + failed.failure().getMessage();
        }
        if (model.answers.isEmpty() || model.job.running().get()) {
            return "";
        }
        if (!model.current.get() && model.needsScan()) {
            return "These answers are for " + model.answers.get(0).arguments().describe()
                    + ", and not for what is in the fields. Press Run.";
        }
        return model.remembered.get() && !(model.site.isLocal() && model.job.isIdle())
                ? "These answers are remembered. The tables may have changed since: scan them again to be sure."
                : "";
    }

    private boolean isDataMissing() {
        return model.job.state().get() instanceof AsyncState.Failed<?> failed
                && failed.failure() instanceof MissingTableException;
    }

    private Node notRun() {
        return model.site.isLocal()
                ? new Region()
                : Placeholders.empty(
                        Feather.GRID,
                        model.pack.title(),
                        "The overview scans this pack's tables, so nothing is read on " + model.site.title()
                                + " until you press Run.");
    }

    private Node noData() {
        List<Node> actions = new ArrayList<>();
        if (!model.pack.tables().isEmpty()) {
            actions.add(button("Load data", Feather.DOWNLOAD, navigator::load, Styles.ACCENT));
        }
        if (model.site.isLocal() && model.pack.name().equals(Packs.WALKTHROUGH)) {
            actions.add(button("Show generated data", model::showDemo));
        }
        String why = model.job.problem().getValue();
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
}
