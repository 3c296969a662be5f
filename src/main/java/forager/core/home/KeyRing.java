package forager.core.home;

import com.github.javakeyring.BackendNotSupportedException;
import com.github.javakeyring.Keyring;
import com.github.javakeyring.PasswordAccessException;
import forager.core.job.Failure;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The desktop's key ring. Where there is none, or it stays locked, it finds and keeps nothing. */
public final class KeyRing implements Vault {
    private static final String SERVICE = "Forager";

    private @Nullable Keyring opened;

    @Override
    public synchronized Optional<String> find(String key) {
        try {
            return Optional.ofNullable(open().getPassword(SERVICE, key));
        } catch (BackendNotSupportedException | PasswordAccessException | RuntimeException e) {
            return Optional.empty();
        }
    }

    @Override
    public synchronized boolean keep(String key, String secret) {
        try {
            open().setPassword(SERVICE, key, secret);
        } catch (BackendNotSupportedException | PasswordAccessException | RuntimeException e) {
            return false;
        }
        // The Linux back end reports no error when the user declines to unlock it.
        return find(key).equals(Optional.of(secret));
    }

    @Override
    public synchronized void forget(String key) {
        try {
            if (find(key).isPresent()) {
                open().deletePassword(SERVICE, key);
            }
        } catch (BackendNotSupportedException | PasswordAccessException e) {
            throw new Failure("The key ring would not delete " + key + ". Delete it there yourself.", e);
        }
    }

    private Keyring open() throws BackendNotSupportedException {
        if (opened == null) {
            opened = Keyring.create();
        }
        return opened;
    }
}
