package forager.ui.connections;

import static forager.ui.common.Controls.bound;
import static forager.ui.common.Controls.button;
import static forager.ui.common.Controls.checkBox;
import static forager.ui.common.Controls.field;
import static forager.ui.common.Controls.message;
import static forager.ui.common.Controls.muted;
import static forager.ui.common.Controls.secretField;
import static forager.ui.common.Controls.segments;
import static forager.ui.common.Controls.shownIf;

import atlantafx.base.theme.Styles;
import forager.app.SavedConnection;
import forager.app.Workbench;
import forager.engine.hs2.ConnectionProfile;
import forager.engine.hs2.HiveUrl;
import forager.ui.common.AppContext;
import forager.ui.common.DialogService;
import forager.ui.common.Form;
import java.net.URL;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.beans.binding.BooleanBinding;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.StringProperty;
import javafx.scene.control.Button;
import javafx.scene.control.TextArea;
import javafx.scene.control.TextField;
import javafx.scene.layout.VBox;

public final class ConnectionDialog {
    private final ConnectionViewModel model;
    private final DialogService dialogs;
    private final String secretPrompt;

    private ConnectionDialog(ConnectionViewModel model, DialogService dialogs) {
        this.dialogs = dialogs;
        this.model = model;
        this.secretPrompt = model.existing.isPresent() ? "Unchanged" : "Kept in the system key ring";
    }

    /** Both actions are given its name: one before the window's settings have it, and one after. */
    public static void open(
            AppContext app,
            Optional<SavedConnection> existing,
            Consumer<String> whenStored,
            Consumer<String> whenSaved) {
        Workbench workbench = app.workbench();
        var model = new ConnectionViewModel(
                app.scope(),
                workbench.settingsStore(),
                workbench::cluster,
                new StorageChoice(app.settings()),
                existing);
        model.save.whenDone(saved -> whenStored.accept(saved.name()));
        ConnectionDialog dialog = new ConnectionDialog(model, app.dialogs());
        Form basics = new Form();
        dialog.addServer(basics);
        dialog.addLogin(basics);
        basics.add(
                "New tables in",
                field("write-database", model.writeDatabase, "A database of your own; empty for beside their source"));
        basics.add("Storage", new StoragePicker(app, model.storage));
        basics.hint(
                "Only for sending large files and scripts from this computer: a container or bucket that the cluster can read.");
        basics.add("Name", field("connection-name", model.name, "The cluster's or host's, unless you give one"));

        BooleanProperty more = new SimpleBooleanProperty();
        VBox content =
                new VBox(14, segments(more, "Server and login", "Network and session"), shownIf(more.not(), basics));
        content.getChildren().addAll(shownIf(more, dialog.options()), message(model.exposure, Styles.WARNING));
        EditorDialog.open(
                app, existing.isPresent() ? "Edit the connection" : "Add a connection", model, content, whenSaved);
    }

    private void addServer(Form form) {
        form.add("Kind", segments(List.of(ConnectionViewModel.Kind.values()), model.kind, ConnectionDialog::title));
        form.addIf(
                model.kind.isEqualTo(ConnectionViewModel.Kind.HDINSIGHT),
                "Cluster name",
                field("cluster", model.cluster, "mycluster, or its whole address"),
                segments(model.sparkCluster, "Hive", "Spark"));

        BooleanBinding server = model.kind.isEqualTo(ConnectionViewModel.Kind.SERVER);
        TextField port = field("port", model.port, "");
        port.setPrefColumnCount(5);
        form.addIf(server, "Host", field("host", model.host, "hive.example.com"), muted("Port"), port);
        form.addIf(server, "Transport", segments(model.http, "Binary", "HTTP"), checkBox("tls", "Use TLS", model.tls));
        form.addIf(server.and(model.http), "HTTP path", field("http-path", model.httpPath, ""));

        BooleanBinding zooKeeper = model.kind.isEqualTo(ConnectionViewModel.Kind.ZOOKEEPER);
        form.addIf(zooKeeper, "ZooKeeper hosts", field("quorum", model.quorum, "zk1:2181,zk2:2181,zk3:2181"));
        form.addIf(
                zooKeeper,
                "Namespace",
                field("namespace", model.namespace, ""),
                checkBox("discovered-tls", "Require TLS", model.tls));
        form.addIf(
                model.kind.isEqualTo(ConnectionViewModel.Kind.URL),
                "JDBC URL",
                field("url", model.url, HiveUrl.PREFIX + "host:10000/default"));
    }

    private void addLogin(Form form) {
        form.addIf(
                model.kind.isNotEqualTo(ConnectionViewModel.Kind.HDINSIGHT),
                "Log in with",
                segments(List.of(ConnectionProfile.Login.values()), model.login, ConnectionDialog::title));
        BooleanBinding password = model.login.isEqualTo(ConnectionProfile.Login.PASSWORD);
        TextField user = field("user", model.user, "");
        user.promptTextProperty()
                .bind(model.kind.map(kind -> kind == ConnectionViewModel.Kind.HDINSIGHT
                        ? "The cluster login, often admin"
                        : "Empty if the server needs no login"));
        form.addIf(password, "User", user);
        form.addIf(password, "Password", secretField("password", model.secret, secretPrompt));

        BooleanBinding kerberos = model.login.isEqualTo(ConnectionProfile.Login.KERBEROS);
        form.addIf(
                kerberos,
                "Server principal",
                field("server-principal", model.serverPrincipal, "hive/_HOST@EXAMPLE.COM"));
        form.addIf(
                kerberos,
                "Keytab",
                field("keytab", model.keytab, "Empty to use the ticket from kinit"),
                chooser("A keytab", model.keytab));
        form.addIf(
                kerberos.and(model.keytab.isNotEmpty()),
                "Your principal",
                field("principal", model.user, "ann@EXAMPLE.COM"));
        form.addIf(
                model.login.isEqualTo(ConnectionProfile.Login.JWT),
                "Token",
                secretField("token", model.secret, secretPrompt));
    }

    private Form options() {
        Form form = new Form();
        form.add(
                "Trust store",
                field("trust-store", model.trustStore, "PEM, JKS or PKCS #12; empty for Java's own"),
                chooser("A trust store", model.trustStore));
        form.addIf(
                model.trustStore.isNotEmpty(),
                "Its password",
                secretField("trust-password", model.trustStorePassword, "Only if it needs one"));
        form.add("HTTP proxy", field("proxy", model.proxy, "host:port"));
        form.add("YARN queue", field("queue", model.queue, "The server's default"));
        TextArea settings = bound(new TextArea(), "session-settings", model.settings, "name=value, one on each line");
        settings.setPrefRowCount(4);
        settings.setPrefColumnCount(20);
        form.add("Session settings", settings);
        form.add("Read-only", checkBox("read-only", "Never send a statement that writes", model.readOnly));
        return form;
    }

    private Button chooser(String title, StringProperty path) {
        return button("Choose…", () -> dialogs.file(title).map(Path::toString).ifPresent(path::set));
    }

    private static String title(ConnectionViewModel.Kind kind) {
        return switch (kind) {
            case HDINSIGHT -> "HDInsight";
            case SERVER -> "Host and port";
            case ZOOKEEPER -> "ZooKeeper";
            case URL -> "JDBC URL";
        };
    }

    private static String title(ConnectionProfile.Login login) {
        return switch (login) {
            case PASSWORD -> "Password";
            case KERBEROS -> "Kerberos";
            case JWT -> "Token (JWT)";
        };
    }
}
