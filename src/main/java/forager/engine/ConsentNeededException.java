package forager.engine;

import forager.core.job.Failure;

/** A write that nobody had agreed to would have discarded rows after all, so it changed nothing. The message is the question to ask. */
public final class ConsentNeededException extends Failure {
    ConsentNeededException(String question) {
        super(question);
    }
}
