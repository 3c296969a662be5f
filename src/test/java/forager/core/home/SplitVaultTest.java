package forager.core.home;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import forager.testing.MemoryVault;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SplitVaultTest {
    private final MemoryVault entries = new MemoryVault();
    private final Vault vault = new SplitVault(entries);

    @ParameterizedTest
    @ValueSource(ints = {1, SplitVault.PIECE, SplitVault.PIECE + 1, 2 * SplitVault.PIECE, 5000})
    void aSecretOfAnyLengthReplacesALongerOneWhole(int length) {
        vault.keep("token", "x".repeat(6000));
        String secret = new Random(length)
                .ints(length, 'a', 'z')
                .mapToObj(Character::toString)
                .collect(joining());

        assertThat(vault.keep("token", secret)).isTrue();

        assertThat(vault.find("token")).contains(secret);
        assertThat(entries.find("token").orElseThrow()).hasSizeLessThanOrEqualTo(1280);
        vault.forget("token");
        assertThat(Stream.of("token", "token (part 2)", "token (part 5)").flatMap(key -> entries.find(key).stream()))
                .isEmpty();
    }

    @Test
    void aLongSecretThatWasKeptWholeIsStillFound() {
        entries.keep("token", "x".repeat(3000));
        assertThat(vault.find("token")).contains("x".repeat(3000));
    }
}
