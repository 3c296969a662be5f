package forager.ui.table;

import static forager.ui.common.Controls.field;
import static forager.ui.common.Controls.paragraph;
import static forager.ui.common.Controls.whenAnswered;

import forager.core.sql.TableName;
import forager.feature.optimize.Optimizer;
import forager.ui.common.AppContext;
import forager.ui.common.ConnectionContext;
import forager.ui.common.Form;
import forager.ui.common.Navigator;
import java.util.Optional;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.scene.control.ButtonBar;
import javafx.scene.control.ButtonType;

/** Says what a columnar copy would read, and makes it. */
final class OptimizeDialog {
    private OptimizeDialog() {}

    static void open(ConnectionContext site, TableName source, Navigator navigator) {
        AppContext app = site.app();
        Optimizer optimizer = new Optimizer(site.warehouse());
        app.runMinor("Looking at " + source, progress -> optimizer.look(source, progress), order -> {
            StringProperty typed = new SimpleStringProperty(order.defaultTable().toString());
            Form form = new Form();
            form.getChildren().add(paragraph(order.whatIsRead()));
            form.add("The copy", field("optimize-table", typed, "DATABASE.TABLE"));
            form.hint(
                    "To point a pack at copies, give each of its tables one in the same database, and choose that database in the pack.");
            ButtonType copy = new ButtonType("Make the copy", ButtonBar.ButtonData.OK_DONE);
            whenAnswered(app.dialogs().dialog("Optimize " + source, form, ButtonType.CANCEL, copy), copy, () -> {
                String name = typed.get();
                app.run(
                        "Optimize " + source,
                        progress -> optimizer.copy(
                                order, TableName.parse(name), app.dialogs().consent(), progress),
                        rows -> {
                            site.tablesChanged();
                            navigator.table(TableName.parse(name), Optional.empty());
                        });
            });
        });
    }
}
