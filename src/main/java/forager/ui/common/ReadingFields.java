package forager.ui.common;

import forager.ingest.ReadOptions;
import java.util.Locale;
import javafx.collections.FXCollections;
import javafx.scene.control.Control;

public final class ReadingFields {
    private ReadingFields() {}

    public static Control dateOrder(String id, ReadingModel model) {
        return Controls.choice(
                id,
                FXCollections.observableArrayList(ReadOptions.DateOrder.values()),
                model.dateOrder(),
                order -> switch (order) {
                    case AUTO -> "As the files show";
                    case DAY_FIRST -> "Day first: 31/01/2013";
                    case MONTH_FIRST -> "Month first: 01/31/2013";
                });
    }

    public static Control encoding(String id, ReadingModel model) {
        return Controls.choice(
                id,
                FXCollections.observableArrayList(ReadOptions.Encoding.values()),
                model.encoding(),
                each -> each.toString().toUpperCase(Locale.ROOT));
    }
}
