/** The one way to publish a table, and the one way to put files where a cluster reads them. */
@NullMarked
package forager.tables;

import org.jspecify.annotations.NullMarked;
