/** Choosing, adding and editing connections and storage entries. */
@NullMarked
package forager.ui.connections;

import org.jspecify.annotations.NullMarked;
