package forager.core.home;

import java.util.Optional;

/** Keeps a long secret, such as a token, in several entries. One of Windows's credential store holds at most 1,280 characters. */
public record SplitVault(Vault entries) implements Vault {
    static final int PIECE = 1200;

    private static String keyOf(String key, int piece) {
        return piece == 0 ? key : key + " (part " + (piece + 1) + ")";
    }

    @Override
    public Optional<String> find(String key) {
        Optional<String> piece = entries.find(key);
        if (piece.isEmpty()) {
            return piece;
        }
        StringBuilder secret = new StringBuilder();
        for (int next = 1; piece.isPresent(); next++) {
            secret.append(piece.get());
            piece = piece.get().length() == PIECE ? entries.find(keyOf(key, next)) : Optional.empty();
        }
        return Optional.of(secret.toString());
    }

    @Override
    public boolean keep(String key, String secret) {
        int pieces = Math.max(1, (secret.length() + PIECE - 1) / PIECE);
        for (int piece = 0; piece < pieces; piece++) {
            if (!entries.keep(
                    keyOf(key, piece),
                    secret.substring(piece * PIECE, Math.min(secret.length(), (piece + 1) * PIECE)))) {
                // Half of a secret would be offered as the whole.
                if (piece > 0) {
                    forget(key);
                }
                return false;
            }
        }
        forgetFrom(key, pieces);
        return true;
    }

    @Override
    public void forget(String key) {
        forgetFrom(key, 0);
    }

    private void forgetFrom(String key, int first) {
        for (int piece = first; entries.find(keyOf(key, piece)).isPresent(); piece++) {
            entries.forget(keyOf(key, piece));
        }
    }
}
