package forager.ui.common;

import atlantafx.base.theme.Styles;
import forager.core.job.Failure;
import java.util.function.Function;
import java.util.function.Supplier;
import javafx.scene.Node;
import javafx.scene.layout.StackPane;
import org.kordamp.ikonli.feather.Feather;

/** Shows a request's value, or the placeholder for its state. */
public final class AsyncPane<T> extends StackPane {
    private final Runnable retry;
    private final Supplier<Node> idle;
    private final Function<T, Node> content;

    public AsyncPane(AsyncState<T> request, Supplier<Node> idle, Function<T, Node> content) {
        this(request, idle, content, request::retry);
    }

    /** @param retry for work that should read its form again */
    public AsyncPane(AsyncState<T> request, Supplier<Node> idle, Function<T, Node> content, Runnable retry) {
        this.retry = retry;
        this.idle = idle;
        this.content = content;
        request.state().addListener((observable, before, now) -> show(now));
        show(request.state().get());
    }

    private void show(AsyncState.State<T> state) {
        getChildren().setAll(nodeFor(state));
    }

    private Node nodeFor(AsyncState.State<T> state) {
        if (state instanceof AsyncState.Running<T> running) {
            return Placeholders.running(running.job());
        }
        if (state instanceof AsyncState.Done<T> done) {
            try {
                return content.apply(done.value());
            } catch (Failure e) {
                return Placeholders.failed(e, retry);
            }
        }
        if (state instanceof AsyncState.Failed<T> failed) {
            return Placeholders.failed(failed.failure(), retry);
        }
        if (state instanceof AsyncState.Cancelled) {
            return Placeholders.empty(
                    Feather.SLASH, "Cancelled", "", Controls.button("Run again", retry, Styles.SMALL));
        }
        return idle.get();
    }
}
