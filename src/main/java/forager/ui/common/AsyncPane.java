package forager.ui.common;

import atlantafx.base.theme.Styles;
import forager.core.job.Failure;
import java.util.function.Function;
import javafx.scene.Node;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import org.kordamp.ikonli.feather.Feather;

/** Shows the value of some work, or the placeholder for its state. */
public final class AsyncPane<T> extends StackPane {
    private final Runnable retry;
    private final Node idle;
    private final Function<T, Node> content;

    /** Blank while idle. */
    public AsyncPane(AsyncState<T> work, Function<T, Node> content) {
        this(work, new Region(), content, work::retry);
    }

    public AsyncPane(AsyncState<T> work, Function<T, Node> content, Runnable retry) {
        this(work, new Region(), content, retry);
    }

    /** @param retry starts the work again, perhaps from a form that has changed */
    public AsyncPane(AsyncState<T> work, Node idle, Function<T, Node> content, Runnable retry) {
        this.retry = retry;
        this.idle = idle;
        this.content = content;
        Controls.follow(this, work.state(), state -> getChildren().setAll(nodeFor(state)));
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
        return idle;
    }
}
