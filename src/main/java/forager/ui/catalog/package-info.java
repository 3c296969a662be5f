/** The tree of databases, tables, columns and partitions. */
@NullMarked
package forager.ui.catalog;

import org.jspecify.annotations.NullMarked;
