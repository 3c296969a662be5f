package forager.ui.common;

import java.util.function.Function;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.layout.StackPane;

/** An {@link AsyncPane} whose value names its tab. */
public final class TitledAsyncPane<T> extends StackPane implements Titled {
    private final ObservableValue<String> title;

    /** @param meanwhile the title while there is no value */
    public TitledAsyncPane(AsyncState<T> work, String meanwhile, Function<T, String> title, Function<T, Node> content) {
        super(new AsyncPane<>(work, content));
        this.title = work.state().map(state -> work.value().map(title).orElse(meanwhile));
    }

    @Override
    public ObservableValue<String> title() {
        return title;
    }
}
