package forager.ui.common;

import forager.ingest.ReadOptions;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;

/** What the forms for loading and importing both ask of some files. */
public record ReadingModel(
        BooleanProperty setAside,
        ObjectProperty<ReadOptions.DateOrder> dateOrder,
        ObjectProperty<ReadOptions.Encoding> encoding) {
    public ReadingModel() {
        this(
                new SimpleBooleanProperty(),
                new SimpleObjectProperty<>(ReadOptions.DateOrder.AUTO),
                new SimpleObjectProperty<>(ReadOptions.Encoding.UTF_8));
    }

    public ReadOptions options() {
        return new ReadOptions(setAside.get(), dateOrder.get(), encoding.get());
    }
}
