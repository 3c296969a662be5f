package forager.ui;

import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.parallel.ResourceLock;

/** A test class that uses the {@link Driver}. There is one robot, so they run one at a time. The quick profile leaves them out. */
@Retention(RetentionPolicy.RUNTIME)
@Inherited
@Tag("window")
@ResourceLock("window")
@interface UsesWindow {}
