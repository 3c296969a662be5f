package forager.warehouse;

import forager.job.Failure;

/** A write that nobody had agreed to would have discarded rows after all, so it changed nothing. The message is the question to ask. */
public final class ConsentNeeded extends Failure {
    ConsentNeeded(String question) {
        super(question);
    }
}
