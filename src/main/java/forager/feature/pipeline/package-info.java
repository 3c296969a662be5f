/** Reads Data Factory pipelines of Hive activities, and runs their slices. */
@NullMarked
package forager.feature.pipeline;

import org.jspecify.annotations.NullMarked;
