/** The side bar's list of the user's own dashboards, explorations and queries. */
@NullMarked
package forager.ui.saved;

import org.jspecify.annotations.NullMarked;
