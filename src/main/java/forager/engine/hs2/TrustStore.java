package forager.engine.hs2;

import forager.core.home.Secret;
import forager.core.job.Failure;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.KeyStoreException;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocketFactory;
import javax.net.ssl.TrustManagerFactory;

/** The certificates that a user has chosen to trust, from a PEM, DER, JKS or PKCS #12 file. */
final class TrustStore {
    /** The driver wants a password for the copy that it is given. Certificates are public, so it protects nothing. */
    static final String COPY_PASSWORD = "certificates";

    private final KeyStore certificates;

    private TrustStore(KeyStore certificates) {
        this.certificates = certificates;
    }

    /** @param password asked for only if the file hides its certificates without it */
    static TrustStore read(Path file, Secret password) throws IOException {
        try {
            KeyStore copy = KeyStore.getInstance("JKS");
            copy.load(null, null);
            for (Certificate certificate : certificatesIn(file, password)) {
                copy.setCertificateEntry("trusted-" + copy.size(), certificate);
            }
            if (copy.size() == 0) {
                throw new Failure("The trust store " + file + " holds no certificate.");
            }
            return new TrustStore(copy);
        } catch (GeneralSecurityException e) {
            throw new Failure("The trust store " + file + " is not a PEM, JKS or PKCS #12 file.", e);
        }
    }

    private static Collection<? extends Certificate> certificatesIn(Path file, Secret password)
            throws IOException, GeneralSecurityException {
        try (InputStream in = Files.newInputStream(file)) {
            return CertificateFactory.getInstance("X.509").generateCertificates(in);
        } catch (CertificateException isKeyStore) {
            List<Certificate> open = certificatesIn(KeyStore.getInstance(file.toFile(), (char[]) null));
            if (!open.isEmpty()) {
                return open;
            }
        }
        try {
            return certificatesIn(
                    KeyStore.getInstance(file.toFile(), password.reveal().toCharArray()));
        } catch (IOException e) {
            password.reject();
            throw new Failure("The password of the trust store " + file + " is wrong.", e);
        }
    }

    private static List<Certificate> certificatesIn(KeyStore store) throws KeyStoreException {
        List<Certificate> found = new ArrayList<>();
        for (String alias : Collections.list(store.aliases())) {
            found.add(store.getCertificate(alias));
        }
        found.removeIf(Objects::isNull);
        return found;
    }

    void copyTo(Path file) throws IOException {
        try (OutputStream out = Files.newOutputStream(file)) {
            certificates.store(out, COPY_PASSWORD.toCharArray());
        } catch (GeneralSecurityException e) {
            throw new IOException(e);
        }
    }

    SSLSocketFactory sockets() throws IOException {
        try {
            TrustManagerFactory trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
            trust.init(certificates);
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(null, trust.getTrustManagers(), null);
            return context.getSocketFactory();
        } catch (GeneralSecurityException e) {
            throw new IOException(e);
        }
    }
}
