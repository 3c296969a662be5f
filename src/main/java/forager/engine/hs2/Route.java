package forager.engine.hs2;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.Socket;
import java.security.cert.CertificateException;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.SSLSocketFactory;

/** Opens sockets to a server: directly, or through an HTTP proxy's tunnel. */
record Route(String host, int port, String proxy, SSLSocketFactory tlsSockets) {
    private static final int TIMEOUT_MILLIS = 15_000;

    /** With TLS, the certificate and its name are verified. */
    Socket open(boolean tls) throws IOException {
        Socket socket = proxy.isEmpty() ? new Socket() : new Socket(new Proxy(Proxy.Type.HTTP, proxyAddress()));
        try {
            // The proxy looks the name up: this machine may not be able to.
            socket.connect(
                    proxy.isEmpty()
                            ? new InetSocketAddress(host, port)
                            : InetSocketAddress.createUnresolved(host, port),
                    TIMEOUT_MILLIS);
            socket.setTcpNoDelay(true);
            if (!tls) {
                return socket;
            }
            SSLSocket secured = (SSLSocket) tlsSockets.createSocket(socket, host, port, true);
            SSLParameters parameters = secured.getSSLParameters();
            parameters.setEndpointIdentificationAlgorithm("HTTPS");
            secured.setSSLParameters(parameters);
            secured.setSoTimeout(TIMEOUT_MILLIS);
            secured.startHandshake();
            secured.setSoTimeout(0);
            return secured;
        } catch (IOException e) {
            socket.close();
            throw e;
        }
    }

    private InetSocketAddress proxyAddress() {
        int colon = proxy.lastIndexOf(':');
        return new InetSocketAddress(proxy.substring(0, colon), Integer.parseInt(proxy.substring(colon + 1)));
    }

    /** Whether the port answers a TLS greeting, with a trusted certificate or not. No login is sent. */
    boolean speaksTls() {
        try (Socket socket = open(true)) {
            return socket.isConnected();
        } catch (IOException e) {
            return e.getCause() instanceof CertificateException;
        }
    }
}
