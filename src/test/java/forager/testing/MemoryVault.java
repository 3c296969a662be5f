package forager.testing;

import forager.core.home.Vault;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** Stands in for the desktop's key ring, which a build machine lacks. */
public final class MemoryVault implements Vault {
    public final Map<String, String> kept = new ConcurrentHashMap<>();

    @Override
    public Optional<String> find(String key) {
        return Optional.ofNullable(kept.get(key));
    }

    @Override
    public boolean keep(String key, String secret) {
        kept.put(key, secret);
        return true;
    }

    @Override
    public void forget(String key) {
        kept.remove(key);
    }
}
