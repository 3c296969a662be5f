package forager.core.home;

import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Finds secrets in memory, in the key ring, or by asking. They never reach a file. */
public final class Secrets {
    /** Asks the user, or throws as {@link Consent} does. */
    @FunctionalInterface
    public interface Prompt {
        String ask(Wanted wanted);

        default boolean canAsk() {
            return true;
        }
    }

    private final Vault vault;
    private final Prompt prompt;
    private final Map<String, String> known = new ConcurrentHashMap<>();
    private final Set<String> rejected = ConcurrentHashMap.newKeySet();

    public Secrets(Vault vault, Prompt prompt) {
        this.vault = vault;
        this.prompt = prompt;
    }

    /**
     * @param key names the server as well as the user, so a secret is only ever sent where it was meant to go
     * @param variable the environment variable that can supply it
     */
    public record Wanted(String key, String description, String variable) {}

    public Secret named(Wanted wanted) {
        String key = wanted.key();
        return new Secret() {
            private volatile String revealed = "";

            @Override
            public String reveal() {
                revealed = findOrAsk(wanted);
                return revealed;
            }

            @Override
            public boolean reject() {
                // One that has been saved since then has not been tried yet.
                if (known.containsKey(key) && !known.remove(key, revealed)) {
                    return true;
                }
                rejected.add(key);
                return prompt.canAsk();
            }
        };
    }

    /** One at a time, so that jobs that start together ask once. */
    private synchronized String findOrAsk(Wanted wanted) {
        String key = wanted.key();
        String secret = known.get(key);
        if (secret == null) {
            Optional<String> stored = rejected.contains(key) ? Optional.empty() : vault.find(key);
            secret = stored.orElseGet(() -> prompt.ask(wanted));
            known.put(key, secret);
        }
        return secret;
    }

    /** Returns false if there is no key ring, and the secret lasts only until the app closes. */
    public boolean keep(String key, String secret) {
        known.put(key, secret);
        rejected.remove(key);
        return vault.keep(key, secret);
    }

    public void forget(String key) {
        known.remove(key);
        vault.forget(key);
    }
}
