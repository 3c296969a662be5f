/** The transport to any server that speaks HiveServer2's protocol: logins, connections, statements and errors. */
@NullMarked
package forager.engine.hs2;

import org.jspecify.annotations.NullMarked;
