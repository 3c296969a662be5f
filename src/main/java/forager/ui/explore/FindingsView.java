package forager.ui.explore;

import static forager.ui.common.Controls.button;
import static forager.ui.common.Controls.code;
import static forager.ui.common.Controls.growing;
import static forager.ui.common.Controls.iconButton;
import static forager.ui.common.Controls.label;
import static forager.ui.common.Controls.row;
import static forager.ui.common.Controls.segments;
import static forager.ui.common.Controls.spacer;
import static forager.ui.common.Controls.styled;

import atlantafx.base.theme.Styles;
import forager.explore.Findings;
import forager.pack.Exploration;
import forager.ui.common.ChartPane;
import forager.ui.common.Placeholders;
import forager.ui.common.Site;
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
final class FindingsView extends VBox {
    private static final String CHART = "Chart";
    private static final String ROWS = "Rows";
    private static final String SQL = "SQL";

    FindingsView(Findings findings, Saving saving) {
        Exploration exploration = findings.exploration();
        List<String> faces = exploration.chart().isPresent() ? List.of(CHART, ROWS, SQL) : List.of(ROWS, SQL);
        StringProperty face = new SimpleStringProperty(faces.get(0));
        Map<String, Node> built = new HashMap<>();
        StackPane body = new StackPane();
        body.setPrefHeight(0);
        Runnable show = () -> body.getChildren()
                .setAll(built.computeIfAbsent(face.get(), name -> build(name, findings, saving.site())));
        face.addListener((observable, before, now) -> show.run());
        show.run();

        HBox footer = styled(row(segments(faces, face, Function.identity())), "tile-footer");
        findings.warning().ifPresent(warning -> {
            Label flag = label(warning, Styles.WARNING, Styles.TEXT_SMALL, "flag");
            flag.setTooltip(new Tooltip(warning));
            footer.getChildren().add(flag);
        });
        footer.getChildren().add(spacer());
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
                .add(styled(
                        iconButton(Feather.SAVE, "Save the rows as CSV", () -> saving.rows(findings)), "save-rows"));
        getChildren().addAll(growing(body), footer);
        setSpacing(4);
        setId("findings-" + exploration.name());
    }

    private static Node build(String face, Findings findings, Site site) {
        return switch (face) {
            case CHART ->
                findings.result().rows().isEmpty()
                        ? Placeholders.empty(
                                Feather.INBOX,
                                "No rows",
                                "Nothing in " + findings.arguments().describe() + " answers this.")
                        : new ChartPane(
                                site.desk().palette(),
                                palette -> findings.chart(palette).orElseThrow());
            case ROWS ->
                new ResultGrid(
                        site.desk(), findings.result(), findings.exploration().labels(), findings::isFlagged);
            default -> code("-- " + site.warehouse().dialect().title() + "\n" + findings.sql());
        };
    }
}
