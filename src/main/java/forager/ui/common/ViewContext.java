package forager.ui.common;

import forager.present.chart.Figure;

/** What the views of one tab or pane are built with. */
public record ViewContext(AppContext app, ConnectionContext connection, Navigator navigator, Scope scope) {
    /** The same, with another owner. */
    public ViewContext in(Scope other) {
        return new ViewContext(app, connection, navigator, other);
    }

    public DialogService dialogs() {
        return app.dialogs();
    }

    public ChartPane chart(Figure figure) {
        return new ChartPane(app.palette(), figure::draw);
    }

    public RowSaver rowSaver() {
        return new RowSaver(scope, app.dialogs(), app.workbench().export());
    }
}
