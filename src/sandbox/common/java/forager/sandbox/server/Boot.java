package forager.sandbox.server;

import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.lang.reflect.Field;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Runs a server's main class on loopback only, until standard input closes, which it does however the launcher ends. The arguments
 * are that class, and then its own.
 */
public final class Boot {
    private Boot() {}

    public static void main(String[] args) throws Exception {
        bindToLoopbackOnly();
        new Thread(Boot::haltWithLauncher).start();

        // Hive 3 casts its class loader to URLClassLoader, which the application's has not been since Java 9.
        List<URL> classPath = new ArrayList<>();
        for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
            classPath.add(new File(entry).toURI().toURL());
        }
        ClassLoader loader = new URLClassLoader(classPath.toArray(URL[]::new), ClassLoader.getPlatformClassLoader());
        Thread.currentThread().setContextClassLoader(loader);
        try {
            Object own = Arrays.copyOfRange(args, 1, args.length);
            loader.loadClass(args[0]).getMethod("main", String[].class).invoke(null, own);
        } catch (ReflectiveOperationException | LinkageError e) {
            e.printStackTrace();
            Runtime.getRuntime().halt(1);
        }
    }

    private static void haltWithLauncher() {
        try {
            System.in.transferTo(OutputStream.nullOutputStream());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            Runtime.getRuntime().halt(0);
        }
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
