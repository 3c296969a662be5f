/** Runs a user's Python script over rows, as Hive's TRANSFORM does: on this computer for a trial and for Local, and on a cluster. */
@NullMarked
package forager.feature.transform;

import org.jspecify.annotations.NullMarked;
