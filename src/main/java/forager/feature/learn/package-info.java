/** Models: trained on a table, evaluated on held-out rows, stored, exported and used to score rows. */
@NullMarked
package forager.feature.learn;

import org.jspecify.annotations.NullMarked;
