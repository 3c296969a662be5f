package forager.feature.cube;

/**
 * How large cubes get.
 *
 * @param wholeCells a cube that is expected to have more is counted in layers
 * @param maxCells a scan that gives more is stopped
 * @param sampleRows the sample has between half this many and all
 * @param cacheBytes past this, the cubes that were used longest ago are deleted
 */
public record CubeLimits(long wholeCells, long maxCells, long sampleRows, long cacheBytes) {
    public static final CubeLimits USUAL = new CubeLimits(1_000_000, 3_000_000, 250_000, 2_000_000_000L);
}
