package forager.ui;

import static java.util.stream.Collectors.joining;

import forager.app.Settings;
import java.util.Map;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import javafx.geometry.Rectangle2D;
import javafx.stage.Screen;
import javafx.stage.Stage;

/** The window's size and place, from one launch to the next. */
final class WindowPlacement {
    private static final String BOUNDS = "window/bounds";
    private static final String MAXIMIZED = "window/maximized";

    private WindowPlacement() {}

    /** As preferences. A maximized window keeps the bounds that it had before. */
    static Map<String, String> of(Stage stage) {
        String bounds = DoubleStream.of(stage.getX(), stage.getY(), stage.getWidth(), stage.getHeight())
                .mapToObj(number -> String.valueOf(Math.round(number)))
                .collect(joining(" "));
        return stage.isMaximized() ? Map.of(MAXIMIZED, "true") : Map.of(MAXIMIZED, "false", BOUNDS, bounds);
    }

    /** Ignores a position on a monitor that has since been unplugged. */
    static void restore(Stage stage, Settings settings) {
        Optional<Rectangle2D> last = settings.preference(BOUNDS)
                .filter(text -> text.matches("-?\\d{1,6} -?\\d{1,6} \\d{1,6} \\d{1,6}"))
                .map(text -> Stream.of(text.split(" ", -1))
                        .mapToDouble(Double::parseDouble)
                        .toArray())
                .map(numbers -> new Rectangle2D(numbers[0], numbers[1], numbers[2], numbers[3]))
                .filter(bounds -> !Screen.getScreensForRectangle(bounds.getMinX() + 100, bounds.getMinY() + 10, 100, 10)
                        .isEmpty());
        Rectangle2D screen = Screen.getPrimary().getVisualBounds();
        stage.setMinWidth(900);
        stage.setMinHeight(520);
        stage.setWidth(last.map(Rectangle2D::getWidth).orElse(Math.min(1280, screen.getWidth())));
        stage.setHeight(last.map(Rectangle2D::getHeight).orElse(Math.min(820, screen.getHeight())));
        last.ifPresent(bounds -> {
            stage.setX(bounds.getMinX());
            stage.setY(bounds.getMinY());
        });
        stage.setMaximized(settings.preference(MAXIMIZED).equals(Optional.of("true")));
    }
}
