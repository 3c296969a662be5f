/** The one way to read a user's files, for loads, imports and predictions alike. */
@NullMarked
package forager.files;

import org.jspecify.annotations.NullMarked;
