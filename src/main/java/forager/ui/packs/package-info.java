/** The list of packs and their explorations. */
@NullMarked
package forager.ui.packs;

import org.jspecify.annotations.NullMarked;
