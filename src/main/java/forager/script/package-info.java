/** SQL as text: splitting scripts, variables, names and quoting. */
@NullMarked
package forager.script;

import org.jspecify.annotations.NullMarked;
