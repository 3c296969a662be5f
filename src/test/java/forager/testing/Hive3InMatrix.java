package forager.testing;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.reflect.Method;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.InvocationInterceptor;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;

/** For a parameterized test: the matrix profile runs its Hive 3 cases, the spark profile Spark's, and the other builds the rest. */
@Retention(RetentionPolicy.RUNTIME)
@Tag("hive3-in-matrix")
@ExtendWith(Hive3InMatrix.Selector.class)
public @interface Hive3InMatrix {
    final class Selector implements InvocationInterceptor {
        @Override
        public void interceptTestTemplateMethod(
                Invocation<Void> test, ReflectiveInvocationContext<Method> call, ExtensionContext context)
                throws Throwable {
            assumeTrue(
                    call.getArguments().contains(Target.HIVE_3) == Tier.MATRIX.isRunning()
                            && call.getArguments().contains(Target.SPARK) == Tier.SPARK.isRunning(),
                    "runs in another tier");
            test.proceed();
        }
    }
}
