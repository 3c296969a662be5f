/** Slow work: its progress, its log, cancelling it, and its one ending. */
@NullMarked
package forager.core.job;

import org.jspecify.annotations.NullMarked;
