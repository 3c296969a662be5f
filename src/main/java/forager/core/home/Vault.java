package forager.core.home;

import java.util.Optional;

/** Somewhere that keeps secrets between runs. */
public interface Vault {
    Optional<String> find(String key);

    /** Returns false if the secret could not be kept. */
    boolean keep(String key, String secret);

    void forget(String key);
}
