/** A server that speaks HiveServer2's protocol, and whose SQL Forager does not know. */
@NullMarked
package forager.engine.generic;

import org.jspecify.annotations.NullMarked;
