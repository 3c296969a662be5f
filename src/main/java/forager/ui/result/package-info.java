/** One statement's rows, as they arrive: their chart, and their export. */
@NullMarked
package forager.ui.result;

import org.jspecify.annotations.NullMarked;
