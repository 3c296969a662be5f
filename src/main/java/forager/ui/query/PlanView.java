package forager.ui.query;

import static forager.ui.common.Controls.caption;
import static forager.ui.common.Controls.code;
import static forager.ui.common.Controls.dense;
import static forager.ui.common.Controls.growing;
import static forager.ui.common.Controls.named;
import static forager.ui.common.Controls.paragraph;
import static forager.ui.common.Controls.row;
import static forager.ui.common.Controls.segments;
import static forager.ui.common.Controls.shownIf;
import static forager.ui.common.Controls.styled;
import static java.util.stream.Collectors.joining;

import forager.core.job.Quantities;
import forager.core.sql.PlanStep;
import forager.feature.editor.QueryPlan;
import forager.ui.common.ColumnPane;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.css.PseudoClass;
import javafx.scene.Node;
import javafx.scene.control.Tooltip;
import javafx.scene.control.TreeItem;
import javafx.scene.control.TreeTableColumn;
import javafx.scene.control.TreeTableRow;
import javafx.scene.control.TreeTableView;
import javafx.scene.layout.StackPane;
import org.jspecify.annotations.Nullable;

/** The plans of a run's statements, as a tree or as the engine's own text. */
final class PlanView extends ColumnPane {
    private static final PseudoClass FULL_SCAN = PseudoClass.getPseudoClass("full-scan");

    PlanView(List<QueryPlan> plans) {
        setSpacing(4);
        plans.stream()
                .flatMap(plan -> plan.fullScans().values().stream())
                .distinct()
                .forEach(warning -> add(paragraph(warning, "banner", "warnings")));
        Node text = named("plan", code(plans.stream().map(QueryPlan::text).collect(joining("\n\n"))));
        if (plans.stream().anyMatch(plan -> plan.steps().isEmpty())) {
            add(growing(text));
            return;
        }
        BooleanProperty asText = new SimpleBooleanProperty();
        add(
                growing(new StackPane(shownIf(asText.not(), tree(plans)), shownIf(asText, text))),
                styled(
                        row(
                                segments(asText, "Tree", "Text"),
                                caption("Nothing was run. The row counts are the engine's estimates.")),
                        "compact-bar"));
    }

    private static Node tree(List<QueryPlan> plans) {
        List<PlanStep> top = plans.size() == 1
                ? plans.get(0).steps()
                : IntStream.range(0, plans.size())
                        .mapToObj(i -> PlanStep.group(
                                "Plan " + (i + 1), "", plans.get(i).steps()))
                        .toList();
        TreeTableView<PlanStep> tree =
                dense("plan-tree", "Plan", new TreeTableView<>(item(PlanStep.group("", "", top))));
        tree.setShowRoot(false);
        tree.setFixedCellSize(24);
        TreeTableColumn<PlanStep, String> rows = column(
                "Estimated rows",
                144,
                step -> step.rows().isPresent() ? Quantities.exact(step.rows().getAsLong()) : "");
        rows.setMinWidth(rows.getPrefWidth());
        rows.getStyleClass().add("plan-rows");
        tree.getColumns()
                .setAll(List.of(column("Step", 300, PlanStep::name), rows, column("Details", 700, PlanStep::detail)));
        tree.setColumnResizePolicy(TreeTableView.CONSTRAINED_RESIZE_POLICY_FLEX_LAST_COLUMN);
        tree.setRowFactory(view -> new TreeTableRow<>() {
            @Override
            protected void updateItem(@Nullable PlanStep step, boolean empty) {
                super.updateItem(step, empty);
                pseudoClassStateChanged(
                        FULL_SCAN, step != null && plans.stream().anyMatch(plan -> plan.isFullScan(step)));
                setTooltip(step == null || step.detail().isEmpty() ? null : tooltip(step.detail()));
            }
        });
        return tree;
    }

    private static Tooltip tooltip(String detail) {
        Tooltip tooltip = new Tooltip(detail.replace(" · ", "\n"));
        tooltip.setWrapText(true);
        tooltip.setMaxWidth(640);
        return tooltip;
    }

    private static TreeTableColumn<PlanStep, String> column(String title, int width, Function<PlanStep, String> text) {
        TreeTableColumn<PlanStep, String> column = new TreeTableColumn<>(title);
        column.setPrefWidth(width);
        column.setSortable(false);
        column.setReorderable(false);
        column.setCellValueFactory(
                cell -> new SimpleStringProperty(text.apply(cell.getValue().getValue())));
        return column;
    }

    private static TreeItem<PlanStep> item(PlanStep step) {
        TreeItem<PlanStep> item = new TreeItem<>(step);
        item.setExpanded(true);
        step.children().forEach(child -> item.getChildren().add(item(child)));
        return item;
    }
}
