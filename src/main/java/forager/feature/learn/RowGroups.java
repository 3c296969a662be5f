package forager.feature.learn;

import java.util.Arrays;
import java.util.List;

/** The rows, grouped by being equal in some columns. Groups are numbered from 0. */
final class RowGroups {
    private final int[] groups;
    private final int[] sizes;

    /** Rows are compared by a hash of 64 bits, so that the time does not grow with the columns at each comparison. */
    RowGroups(List<FeatureValues> columns, int rows) {
        this(keys(columns, rows));
    }

    RowGroups(long[] keys) {
        int rows = keys.length;
        long[] different = keys.clone();
        Arrays.sort(different);
        int count = 0;
        for (long key : different) {
            if (count == 0 || key != different[count - 1]) {
                different[count++] = key;
            }
        }
        groups = new int[rows];
        sizes = new int[count];
        for (int row = 0; row < rows; row++) {
            groups[row] = Arrays.binarySearch(different, 0, count, keys[row]);
            sizes[groups[row]]++;
        }
    }

    /** Each row's hash. It is a sum over the columns, so that one of them can be taken out again. */
    static long[] keys(List<FeatureValues> columns, int rows) {
        long[] keys = new long[rows];
        for (FeatureValues column : columns) {
            long salt = mix(
                    column.column.name().hashCode() * 31L + column.part.name().hashCode());
            // Adding 0 makes -0.0 equal to 0.0.
            Arrays.setAll(keys, row -> keys[row] + mix(mix(Double.doubleToLongBits(column.get(row) + 0.0)) + salt));
        }
        return keys;
    }

    private static long mix(long bits) {
        long mixed = (bits ^ (bits >>> 32)) * 0x9E3779B97F4A7C15L;
        mixed = (mixed ^ (mixed >>> 29)) * 0x9E3779B97F4A7C15L;
        return mixed ^ (mixed >>> 32);
    }

    int count() {
        return sizes.length;
    }

    int groupOf(int row) {
        return groups[row];
    }

    /** How many rows equal this one, itself included. */
    int sizeAt(int row) {
        return sizes[groups[row]];
    }
}
