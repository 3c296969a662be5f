package forager.ui;

import forager.app.Workbench;
import forager.core.sql.TableName;
import forager.ui.common.ViewContext;
import forager.ui.result.ChartChoice;
import forager.ui.steps.StepsView;
import forager.ui.steps.StepsViewModel;
import javafx.scene.Node;

/** Builds the tab for a table's steps. */
final class StepsWiring {
    private StepsWiring() {}

    static Node steps(Wiring wiring, ViewContext tab, TableName name) {
        Workbench workbench = wiring.workbench();
        var model = new StepsViewModel(
                tab.scope(),
                tab.connection(),
                tab.dialogs().consent(),
                workbench.home(),
                workbench.recipes(),
                wiring::fragments,
                name);
        return new StepsView(model, tab, wiring.export(tab), ResultWiring.views(wiring, tab, new ChartChoice()));
    }
}
