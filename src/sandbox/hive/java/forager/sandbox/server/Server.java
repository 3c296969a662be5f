package forager.sandbox.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import org.apache.derby.tools.ij;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hive.service.server.HiveServer2;
import org.apache.zookeeper.server.ServerCnxnFactory;
import org.apache.zookeeper.server.ZooKeeperServer;

/** Starts HiveServer2. */
public final class Server {
    private Server() {}

    public static void main(String[] args) throws Exception {
        Integer zooKeeperPort = Integer.getInteger("sandbox.zookeeper.port");
        if (zooKeeperPort != null) {
            File data = new File("zookeeper");
            ServerCnxnFactory.createFactory(zooKeeperPort, 100).startup(new ZooKeeperServer(data, data, 2000));
        }
        HiveConf settings = new HiveConf();
        String schema = System.getProperty("sandbox.metastore.schema");
        if (schema != null) {
            createMetastore(settings.get("javax.jdo.option.ConnectionURL"), Path.of(schema));
        }
        HiveServer2 server = new HiveServer2();
        server.init(settings);
        server.start();
    }

    /** Transactions need tables that the metastore does not create by itself. */
    private static void createMetastore(String url, Path schema)
            throws IOException, SQLException, ClassNotFoundException {
        Class.forName("org.apache.derby.jdbc.EmbeddedDriver");
        try (Connection metastore = DriverManager.getConnection(url);
                InputStream script = Files.newInputStream(schema)) {
            ij.runScript(metastore, script, UTF_8.name(), OutputStream.nullOutputStream(), UTF_8.name());
        }
    }
}
