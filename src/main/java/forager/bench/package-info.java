/** Measures Forager beside its baselines. It needs the checkout, and never ships. */
@NullMarked
package forager.bench;

import org.jspecify.annotations.NullMarked;
