/** Results as JFreeChart charts, in Forager's colours. */
@NullMarked
package forager.present.chart;

import org.jspecify.annotations.NullMarked;
