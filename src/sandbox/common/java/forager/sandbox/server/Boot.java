package forager.sandbox.server;

import java.io.File;
import java.lang.reflect.Field;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.List;

/** Prepares the JVM for Hive, then starts {@link Server}. */
public final class Boot {
    private Boot() {}

    public static void main(String[] args) throws Exception {
        bindToLoopbackOnly();

        // Hive 3 casts its class loader to URLClassLoader, which the application's has not been since Java 9.
        List<URL> classPath = new ArrayList<>();
        for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
            classPath.add(new File(entry).toURI().toURL());
        }
        ClassLoader loader = new URLClassLoader(classPath.toArray(URL[]::new), ClassLoader.getPlatformClassLoader());
        Thread.currentThread().setContextClassLoader(loader);
        loader.loadClass("forager.sandbox.server.Server").getMethod("run").invoke(null);
    }

    /**
     * Hive 4's HTTP transport and Hive 3's binary one ignore the configured host and bind to "any address". The JDK
     * caches that address in one field, so replacing it confines every listener in this process.
     */
    private static void bindToLoopbackOnly() throws ReflectiveOperationException {
        Field implementation = InetAddress.class.getDeclaredField("impl");
        implementation.setAccessible(true);
        Object addresses = implementation.get(null);
        Field anyAddress = addresses.getClass().getDeclaredField("anyLocalAddress");
        anyAddress.setAccessible(true);
        anyAddress.set(addresses, InetAddress.getLoopbackAddress());
        if (!new InetSocketAddress(0).getAddress().isLoopbackAddress()) {
            throw new IllegalStateException("This JDK cannot confine the sandbox to loopback. Use JDK 17.");
        }
    }
}
