/** Models: trained on a table, judged on held-out rows, kept, exported and put to use. */
@NullMarked
package forager.feature.learn;

import org.jspecify.annotations.NullMarked;
