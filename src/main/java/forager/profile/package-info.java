/** What is in a table's columns, with no SQL typed. */
@NullMarked
package forager.profile;

import org.jspecify.annotations.NullMarked;
