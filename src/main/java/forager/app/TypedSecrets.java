package forager.app;

/** Secrets from a connection's form. An empty one stands for the one that is saved. */
public record TypedSecrets(String login, String trustStore) {
    public static final TypedSecrets NONE = new TypedSecrets("", "");

    @Override
    public String toString() {
        return "TypedSecrets";
    }
}
