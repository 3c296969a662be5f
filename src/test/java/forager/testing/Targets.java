package forager.testing;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.ArgumentsProvider;
import org.junit.jupiter.params.provider.ArgumentsSource;
import org.junit.jupiter.params.support.ParameterDeclarations;

/** A test for each of some warehouses. Hive 3, whose every job is slow, is left to the heavy profile, which runs only its cases. */
@Retention(RetentionPolicy.RUNTIME)
@ParameterizedTest
@ArgumentsSource(Targets.Chosen.class)
@Tag("targets")
public @interface Targets {
    /** Hive 3 must be among them. */
    Target[] value() default {Target.LOCAL, Target.HIVE_4, Target.HIVE_3};

    final class Chosen implements ArgumentsProvider {
        @Override
        public Stream<Arguments> provideArguments(ParameterDeclarations parameters, ExtensionContext context) {
            boolean heavy = Tier.HEAVY.isRunning();
            return Stream.of(context.getRequiredTestMethod()
                            .getAnnotation(Targets.class)
                            .value())
                    .filter(target -> heavy == (target == Target.HIVE_3))
                    .map(Arguments::of);
        }
    }
}
