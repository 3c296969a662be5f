package forager.feature.dashboard;

import forager.core.filter.Filter;
import java.util.Optional;

/**
 * One of a dashboard's filters. Every tile follows it, but the one that it was made on, which shows it among the rest.
 *
 * @param tile that tile's key; empty for a filter that was typed
 * @param zoom what that tile is narrowed to
 */
public record Chip(Filter filter, boolean excluded, String tile, Filter zoom) {
    public static Chip typed(Filter filter) {
        return new Chip(filter, /* excluded= */ false, "", Filter.ALL);
    }

    public Filter rows() {
        return excluded ? new Filter.Except(filter) : filter;
    }

    public Chip turnedRound() {
        return new Chip(filter, !excluded, tile, excluded ? zoom : Filter.ALL);
    }

    public Chip zoomedIn() {
        return new Chip(filter, /* excluded= */ false, tile, filter);
    }

    /** The selection stays. */
    public Optional<Chip> zoomedOut() {
        return Optional.of(new Chip(filter, excluded, tile, Filter.ALL));
    }

    public String text() {
        return rows().text();
    }
}
