package forager.ui.explore;

import static forager.ui.common.Controls.button;
import static forager.ui.common.Controls.code;
import static forager.ui.common.Controls.growing;
import static forager.ui.common.Controls.iconButton;
import static forager.ui.common.Controls.label;
import static forager.ui.common.Controls.row;
import static forager.ui.common.Controls.segments;
import static forager.ui.common.Controls.spacer;
import static forager.ui.common.Controls.spoken;
import static forager.ui.common.Controls.styled;

import atlantafx.base.theme.Styles;
import forager.feature.explore.ExplorationResult;
import forager.feature.pack.Exploration;
import forager.ui.common.ChartPane;
import forager.ui.common.ConnectionContext;
import forager.ui.common.Placeholders;
import forager.ui.grid.ResultGrid;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** An answer as its chart, its rows or its SQL. */
final class ExplorationResultView extends VBox {
    private static final String CHART = "Chart";
    private static final String ROWS = "Rows";
    private static final String SQL = "SQL";

    private final ConnectionContext site;
    private final StringProperty face;
    private final Map<String, Node> built = new HashMap<>();
    private final StackPane body = new StackPane();
    private final Label flag = label("", Styles.WARNING, Styles.TEXT_SMALL, "flag");
    private ExplorationResult findings;

    ExplorationResultView(ExplorationResult first, ExplorationSaver saving) {
        this.site = saving.site();
        this.findings = first;
        Exploration exploration = first.exploration();
        List<String> faces = exploration.chart().isPresent() ? List.of(CHART, ROWS, SQL) : List.of(ROWS, SQL);
        this.face = new SimpleStringProperty(faces.get(0));
        body.setPrefHeight(0);
        face.subscribe((before, now) -> showFace());
        show(first);

        HBox footer = styled(row(segments(faces, face, Function.identity()), flag, spacer()), "tile-footer");
        if (exploration.detail().isPresent()) {
            footer.getChildren()
                    .add(button(
                            "Export the rows behind it…",
                            () -> saving.detail(findings),
                            Styles.FLAT,
                            Styles.SMALL,
                            "save-detail"));
        }
        if (exploration.chart().isPresent()) {
            footer.getChildren()
                    .add(styled(
                            iconButton(Feather.IMAGE, "Save the chart as PNG", () -> saving.chart(findings)),
                            "save-chart"));
        }
        footer.getChildren()
                .add(styled(iconButton(Feather.SAVE, "Save the rows", () -> saving.rows(findings)), "save-rows"));
        getChildren().addAll(growing(body), footer);
        setSpacing(4);
        setId("findings-" + exploration.name());
    }

    /** Another answer to the same exploration. */
    void show(ExplorationResult next) {
        Node chart = next.result().equals(findings.result()) ? built.get(CHART) : null;
        findings = next;
        built.clear();
        if (chart instanceof ChartPane) {
            built.put(CHART, chart);
        }
        flag.setText(next.warning().orElse(""));
        flag.setTooltip(next.warning().map(Tooltip::new).orElse(null));
        showFace();
    }

    private void showFace() {
        Node shown = built.computeIfAbsent(face.get(), name -> build(name, findings, site));
        if (!body.getChildren().contains(shown)) {
            body.getChildren().setAll(shown);
        }
    }

    private static Node build(String face, ExplorationResult findings, ConnectionContext site) {
        return switch (face) {
            case CHART ->
                findings.result().rows().isEmpty()
                        ? Placeholders.empty(
                                Feather.INBOX,
                                "No rows",
                                "Nothing in " + findings.arguments().describe() + " answers this.")
                        : spoken(
                                findings.exploration().title(),
                                new ChartPane(
                                        site.app().palette(),
                                        palette -> findings.chart(palette).orElseThrow()));
            case ROWS ->
                new ResultGrid(
                        site.app(), findings.result(), findings.exploration().labels(), findings::isFlagged);
            default -> code("-- " + site.warehouse().dialect().title() + "\n" + findings.sql());
        };
    }
}
