/** SQL as text: splitting scripts, variables, names and quoting. */
@NullMarked
package forager.core.sql;

import org.jspecify.annotations.NullMarked;
