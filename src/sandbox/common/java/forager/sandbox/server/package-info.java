/** What runs inside the sandbox's HiveServer2 process. */
@NullMarked
package forager.sandbox.server;

import org.jspecify.annotations.NullMarked;
