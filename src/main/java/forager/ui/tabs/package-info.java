/** The strip of tabs that all connections share. */
@NullMarked
package forager.ui.tabs;

import org.jspecify.annotations.NullMarked;
