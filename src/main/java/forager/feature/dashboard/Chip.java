package forager.feature.dashboard;

import forager.core.filter.Filter;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * One of a dashboard's filters. Every tile follows it, but the one that it was made on, which shows it among the rest.
 *
 * @param tile that tile's key; empty for a filter that was typed
 * @param zoom what that tile is narrowed to
 */
public record Chip(Filter filter, boolean excluded, String tile, Filter zoom) {
    public static Chip typed(Filter filter) {
        return new Chip(filter, /* excluded= */ false, "", Filter.all());
    }

    /**
     * A tile's chip after a click. One on what is selected already clears it.
     *
     * @param drills whether a plain click also zooms in on what it picks
     */
    public static Optional<Chip> after(
            Optional<Chip> old, String tile, Filter picked, Picking picking, boolean drills) {
        Filter zoom = old.map(Chip::zoom).orElse(Filter.all());
        Optional<Chip> changed = old.filter(chip -> !chip.filter.equals(zoom)
                && switch (picking) {
                    case TOGGLE -> true;
                    case EXCLUDE -> chip.excluded;
                    case ONLY -> !chip.excluded && chip.filter.equals(picked);
                });
        if (changed.isEmpty()) {
            boolean excludes = picking == Picking.EXCLUDE;
            return Optional.of(new Chip(
                    picked,
                    excludes,
                    tile,
                    excludes ? Filter.all() : drills && picking == Picking.ONLY ? picked : zoom));
        }
        List<Filter> parts = new ArrayList<>(changed.get().filter.alternatives());
        if (parts.containsAll(picked.alternatives())) {
            parts.removeAll(picked.alternatives());
        } else {
            parts.add(picked);
        }
        return parts.isEmpty() && zoom.equals(Filter.all())
                ? Optional.empty()
                : Optional.of(
                        new Chip(parts.isEmpty() ? zoom : Filter.anyOf(parts), changed.get().excluded, tile, zoom));
    }

    /** @param old empty to add one, and {@code next} to remove one */
    public static List<Chip> replaced(List<Chip> chips, Optional<Chip> old, Optional<Chip> next) {
        return Stream.concat(
                        chips.stream().flatMap(each -> old.equals(Optional.of(each)) ? next.stream() : Stream.of(each)),
                        old.isEmpty() ? next.stream() : Stream.empty())
                .distinct()
                .toList();
    }

    public Filter rows() {
        return excluded ? new Filter.Except(filter) : filter;
    }

    public Chip turnedRound() {
        return new Chip(filter, !excluded, tile, excluded ? zoom : Filter.all());
    }

    public Chip zoomedIn() {
        return new Chip(filter, /* excluded= */ false, tile, filter);
    }

    /** The selection stays. */
    public Optional<Chip> zoomedOut() {
        return Optional.of(new Chip(filter, excluded, tile, Filter.all()));
    }

    public String text() {
        return rows().text();
    }
}
