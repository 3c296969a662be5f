package forager.sandbox.server;

import java.io.IOException;
import java.io.OutputStream;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hive.service.server.HiveServer2;

/** Runs HiveServer2 until standard input closes, which it does however the launcher ends. */
public final class Server {
    private Server() {}

    public static void run() throws IOException {
        try {
            HiveServer2 server = new HiveServer2();
            server.init(new HiveConf());
            server.start();
        } catch (RuntimeException | LinkageError e) {
            e.printStackTrace();
            Runtime.getRuntime().halt(1);
        }
        System.in.transferTo(OutputStream.nullOutputStream());
        Runtime.getRuntime().halt(0);
    }
}
