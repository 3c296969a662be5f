/** Repeatable samples of packs and tables. */
@NullMarked
package forager.feature.sample;

import org.jspecify.annotations.NullMarked;
