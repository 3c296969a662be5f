package forager.feature.load;

import forager.files.ReadOptions;

/**
 * A load, in plain values, so that an interrupted one can be asked for again.
 *
 * @param folder empty for generated data
 */
public record LoadRequest(String pack, String folder, String database, ReadOptions options) {

    boolean isGenerated() {
        return folder.isEmpty();
    }
}
