/** SQL as text: the lexer, statement kinds, the script runner, variables, secrets, and the dialect interface. */
@NullMarked
package forager.core.sql;

import org.jspecify.annotations.NullMarked;
