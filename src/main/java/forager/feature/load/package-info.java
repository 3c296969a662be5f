/** Raw files into a pack's tables. */
@NullMarked
package forager.feature.load;

import org.jspecify.annotations.NullMarked;
