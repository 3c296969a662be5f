/** The language of filters, which the grid and Explore share. */
@NullMarked
package forager.core.filter;

import org.jspecify.annotations.NullMarked;
