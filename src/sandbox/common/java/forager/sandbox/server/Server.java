package forager.sandbox.server;

import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hive.service.server.HiveServer2;
import org.apache.zookeeper.server.ServerCnxnFactory;
import org.apache.zookeeper.server.ZooKeeperServer;

/** Runs HiveServer2 until standard input closes, which it does however the launcher ends. */
public final class Server {
    private Server() {}

    public static void run() throws IOException {
        try {
            Integer zooKeeperPort = Integer.getInteger("sandbox.zookeeper.port");
            if (zooKeeperPort != null) {
                File data = new File("zookeeper");
                ServerCnxnFactory.createFactory(zooKeeperPort, 100).startup(new ZooKeeperServer(data, data, 2000));
            }
            HiveServer2 server = new HiveServer2();
            server.init(new HiveConf());
            server.start();
        } catch (IOException | InterruptedException | RuntimeException | LinkageError e) {
            e.printStackTrace();
            Runtime.getRuntime().halt(1);
        }
        System.in.transferTo(OutputStream.nullOutputStream());
        Runtime.getRuntime().halt(0);
    }
}
