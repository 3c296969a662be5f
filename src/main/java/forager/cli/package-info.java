/** The command line: a thin layer over the same work as the window. */
@NullMarked
package forager.cli;

import org.jspecify.annotations.NullMarked;
