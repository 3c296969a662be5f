package forager.ui.dashboard;

import forager.feature.dashboard.DashboardTile;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import javafx.geometry.Orientation;
import javafx.scene.layout.Region;

/** Lays tiles out in columns, each in the first place where it fits. A narrow window has fewer columns. */
final class TileGrid extends Region {
    private static final double ROW_HEIGHT = 208;
    private static final double GAP = 10;
    private static final double NARROWEST_COLUMN = 250;

    private record Spot(int column, int row, int width, int height) {}

    private final List<TileView> views = new ArrayList<>();

    /** @param factory makes the view for a place that has none yet */
    void show(DashboardViewModel.Answers answers, IntFunction<TileView> factory) {
        while (views.size() > answers.tiles().size()) {
            getChildren().remove(views.remove(views.size() - 1));
        }
        for (int i = 0; i < answers.tiles().size(); i++) {
            if (i == views.size()) {
                views.add(factory.apply(i));
                getChildren().add(views.get(i));
            }
            views.get(i).show(answers.dashboard(), answers.tiles().get(i));
        }
        requestLayout();
    }

    private static int columns(double width) {
        return (int) Math.max(1, Math.min(DashboardTile.MAX_WIDTH, width / NARROWEST_COLUMN));
    }

    private List<Spot> spots(int columns) {
        BitSet taken = new BitSet();
        List<Spot> spots = new ArrayList<>();
        for (TileView view : views) {
            int width = Math.min(columns, view.tile().width());
            int height = view.tile().height();
            IntFunction<IntStream> cells =
                    start -> IntStream.range(0, width * height).map(i -> start + i / width * columns + i % width);
            int start = IntStream.iterate(0, i -> i + 1)
                    .filter(i ->
                            i % columns + width <= columns && cells.apply(i).noneMatch(taken::get))
                    .findFirst()
                    .orElseThrow();
            cells.apply(start).forEach(taken::set);
            spots.add(new Spot(start % columns, start / columns, width, height));
        }
        return spots;
    }

    @Override
    public Orientation getContentBias() {
        return Orientation.HORIZONTAL;
    }

    @Override
    protected double computePrefWidth(double height) {
        return NARROWEST_COLUMN;
    }

    @Override
    protected double computePrefHeight(double width) {
        return spots(columns(width < 0 ? getWidth() : width)).stream()
                        .mapToInt(spot -> spot.row + spot.height)
                        .max()
                        .orElse(0)
                * (ROW_HEIGHT + GAP);
    }

    @Override
    protected double computeMinHeight(double width) {
        return computePrefHeight(width);
    }

    @Override
    protected void layoutChildren() {
        int columns = columns(getWidth());
        double step = Math.floor((getWidth() + GAP) / columns);
        List<Spot> spots = spots(columns);
        for (int i = 0; i < views.size(); i++) {
            Spot spot = spots.get(i);
            views.get(i)
                    .resizeRelocate(
                            spot.column * step,
                            spot.row * (ROW_HEIGHT + GAP),
                            spot.width * step - GAP,
                            spot.height * (ROW_HEIGHT + GAP) - GAP);
        }
    }
}
