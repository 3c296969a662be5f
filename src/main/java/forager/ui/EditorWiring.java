package forager.ui;

import forager.app.Drafts;
import forager.app.Workbench;
import forager.ui.common.ViewContext;
import forager.ui.query.DocumentViewModel;
import forager.ui.query.QueryView;
import forager.ui.query.QueryViewModel;
import forager.ui.result.ChartChoice;

/** Builds the editor's tabs. */
final class EditorWiring {
    private EditorWiring() {}

    static QueryView query(Wiring wiring, ViewContext tab, Drafts.Draft draft) {
        Workbench workbench = wiring.workbench();
        var document = new DocumentViewModel(
                tab.scope(),
                tab.dialogs(),
                tab.connection().warehouse(),
                workbench.drafts(),
                workbench.savedQueries(),
                draft);
        var model = new QueryViewModel(
                tab.scope(), tab.connection(), workbench.home(), workbench.history(), document, wiring.export(tab));
        return new QueryView(
                model, tab, ResultWiring.views(wiring, tab, new ChartChoice(document.charts(), document::storeCharts)));
    }
}
