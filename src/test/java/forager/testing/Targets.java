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

/** A test for each of some warehouses. Each profile runs the cases of its own: see {@link Target#tier}. */
@Retention(RetentionPolicy.RUNTIME)
@ParameterizedTest(allowZeroInvocations = true)
@ArgumentsSource(Targets.Chosen.class)
@Tag("targets")
public @interface Targets {

    Target[] value() default {Target.LOCAL, Target.HIVE_4, Target.HIVE_3};

    final class Chosen implements ArgumentsProvider {
        @Override
        public Stream<Arguments> provideArguments(ParameterDeclarations parameters, ExtensionContext context) {
            return Stream.of(context.getRequiredTestMethod()
                            .getAnnotation(Targets.class)
                            .value())
                    .filter(target -> target.tier().isRunning())
                    .map(Arguments::of);
        }
    }
}
