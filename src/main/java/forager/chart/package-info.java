/** Results as JFreeChart charts, in Forager's colours. */
@NullMarked
package forager.chart;

import org.jspecify.annotations.NullMarked;
