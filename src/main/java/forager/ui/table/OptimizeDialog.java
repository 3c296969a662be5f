package forager.ui.table;

import static forager.ui.common.Controls.field;
import static forager.ui.common.Controls.paragraph;

import forager.core.job.Consent;
import forager.core.job.Work;
import forager.core.sql.TableName;
import forager.feature.optimize.Optimizer;
import forager.ui.common.ConnectionContext;
import forager.ui.common.Form;
import forager.ui.common.Scope;
import forager.ui.common.ViewContext;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;

/** Says what a columnar copy would read, and makes it. */
final class OptimizeDialog {
    private OptimizeDialog() {}

    static void open(ViewContext context, TableName source) {
        ConnectionContext connection = context.connection();
        Scope scope = context.scope();
        Optimizer optimizer = new Optimizer(connection.warehouse());
        scope.runMinor("Looking at " + source, progress -> optimizer.describe(source, progress), order -> {
            StringProperty typed = new SimpleStringProperty(
                    order.defaultTable(connection.warehouse()).toString());
            Form form = new Form();
            form.getChildren().add(paragraph(order.whatIsRead()));
            form.add("The copy", field("optimize-table", typed, "DATABASE.TABLE"));
            form.hint(
                    "To point a pack at copies, give each of its tables one in the same database, and choose that database in the pack.");
            form.ask(context.dialogs(), "Optimize " + source, "Make the copy", () -> {
                String name = typed.get();
                Consent consent = context.dialogs().consent();
                Work<?> copying = progress -> optimizer.copy(order, TableName.parse(name), consent, progress);
                scope.run("Optimize " + source, copying, rows -> {
                    connection.tablesChanged();
                    context.navigator().table(TableName.parse(name));
                });
            });
        });
    }
}
