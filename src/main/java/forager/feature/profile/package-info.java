/** What is in a table's columns, with no SQL typed. */
@NullMarked
package forager.feature.profile;

import org.jspecify.annotations.NullMarked;
