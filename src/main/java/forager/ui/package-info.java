/** The window's frame. Each screen has a package of its own, with a view that binds and a view model that has no controls. */
@NullMarked
package forager.ui;

import org.jspecify.annotations.NullMarked;
