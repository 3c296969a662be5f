package forager.ui.query;

import static forager.ui.common.Controls.onKey;

import forager.ui.common.Controls;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import javafx.beans.binding.BooleanBinding;
import javafx.css.PseudoClass;
import javafx.scene.control.Tab;
import javafx.scene.control.TabPane;
import javafx.scene.control.Tooltip;
import javafx.scene.input.KeyCode;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** A tab for each result. It has no content of its own. */
final class ResultStrip extends TabPane {
    private static final int QUOTED = 600;

    private final QueryViewModel model;
    private final Map<ResultTab, Tab> tabs = new HashMap<>();
    private boolean following;

    /** @param whenChosen is called when the user chooses one */
    ResultStrip(QueryViewModel model, Runnable whenChosen) {
        this.model = model;
        setId("result-tabs");
        setAccessibleText("Results");
        setTabClosingPolicy(TabClosingPolicy.UNAVAILABLE);
        setMinWidth(0);
        setPrefWidth(0);
        model.results.all.subscribe(this::follow);
        model.results.chosen.subscribe((before, now) -> follow());
        Runnable choose = () -> {
            if (!following && !getSelectionModel().isEmpty()) {
                model.results.chosen.set(Optional.of(
                        (ResultTab) getSelectionModel().getSelectedItem().getUserData()));
                model.resultsInFront.set(true);
                whenChosen.run();
            }
        };
        getSelectionModel().selectedItemProperty().subscribe((before, now) -> choose.run());
        // The selected tab may be behind a plan, an error or the history.
        setOnMouseClicked(event -> choose.run());
        setOnKeyPressed(onKey(KeyCode.ENTER, choose));
        BooleanBinding inFront = model.resultsInFront.and(model.results.chosen.isNotEqualTo(Optional.empty()));
        Controls.follow(this, inFront, shown -> pseudoClassStateChanged(PseudoClass.getPseudoClass("behind"), !shown));
    }

    private void follow() {
        following = true;
        tabs.keySet().retainAll(model.results.all);
        getTabs().retainAll(tabs.values());
        model.results.all.stream()
                .filter(result -> !tabs.containsKey(result))
                .toList()
                .forEach(this::add);
        model.results.chosen.get().map(tabs::get).ifPresent(getSelectionModel()::select);
        following = false;
    }

    private void add(ResultTab result) {
        Tab tab = new Tab();
        tab.setUserData(result);
        String sql = result.result.sql();
        tab.setTooltip(
                result.result.hasSecret()
                        ? null
                        : new Tooltip(sql.length() > QUOTED ? sql.substring(0, QUOTED) + "…" : sql));
        result.pinned.subscribe(pinned -> {
            tab.setText(result.title());
            tab.setGraphic(pinned ? new FontIcon(Feather.PAPERCLIP) : null);
        });
        tabs.put(result, tab);
        getTabs().add(tab);
    }
}
