package forager.ui.connections;

import static forager.ui.common.Controls.bound;
import static forager.ui.common.Controls.button;
import static forager.ui.common.Controls.checkBox;
import static forager.ui.common.Controls.field;
import static forager.ui.common.Controls.label;
import static forager.ui.common.Controls.message;
import static forager.ui.common.Controls.secretField;
import static forager.ui.common.Controls.segments;
import static forager.ui.common.Controls.shownIf;

import atlantafx.base.theme.Styles;
import forager.engine.hs2.ConnectionProfile;
import forager.engine.hs2.HiveUrl;
import forager.ui.common.Form;
import java.net.URL;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import javafx.beans.binding.BooleanBinding;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.StringProperty;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.TextArea;
import javafx.scene.control.TextField;
import javafx.scene.layout.VBox;

final class ConnectionDialog {
    private final ConnectionViewModel model;
    private final String secretPrompt;

    private ConnectionDialog(ConnectionViewModel model) {
        this.model = model;
        this.secretPrompt = model.existing.isPresent() ? "Unchanged" : "Kept in the system key ring";
    }

    static void open(ConnectionViewModel model, Consumer<String> whenSaved) {
        ConnectionDialog dialog = new ConnectionDialog(model);
        Form basics = new Form();
        dialog.addServer(basics);
        dialog.addLogin(basics);
        basics.add("Storage", new StoragePicker(model.storage));
        basics.hint("Only for sending files and scripts from this computer: a container that the cluster can read.");
        basics.add("Name", field("connection-name", model.name, "The cluster's or host's, unless you give one"));

        BooleanProperty more = new SimpleBooleanProperty();
        Node pages =
                segments(List.of(false, true), more, second -> second ? "Network and session" : "Server and login");
        VBox content = new VBox(
                14,
                pages,
                shownIf(more.not(), basics),
                shownIf(more, dialog.options()),
                message(model.exposure, Styles.WARNING));
        EditorDialog.open(
                model.existing.isPresent() ? "Edit the connection" : "Add a connection", model, content, whenSaved);
    }

    private void addServer(Form form) {
        form.add("Kind", segments(List.of(ConnectionViewModel.Kind.values()), model.kind, ConnectionDialog::title));
        shownIf(
                model.kind.isEqualTo(ConnectionViewModel.Kind.HDINSIGHT),
                form.add(
                        "Cluster name",
                        field("cluster", model.cluster, "mycluster"),
                        label(".azurehdinsight.net", Styles.TEXT_MUTED)));

        BooleanBinding server = model.kind.isEqualTo(ConnectionViewModel.Kind.SERVER);
        TextField port = field("port", model.port, "");
        port.setPrefColumnCount(5);
        shownIf(
                server,
                form.add(
                        "Host", field("host", model.host, "hive.example.com"), label("Port", Styles.TEXT_MUTED), port));
        shownIf(
                server,
                form.add(
                        "Transport",
                        segments(List.of(false, true), model.http, http -> http ? "HTTP" : "Binary"),
                        checkBox("tls", "Use TLS", model.tls)));
        shownIf(server.and(model.http), form.add("HTTP path", field("http-path", model.httpPath, "")));

        BooleanBinding zooKeeper = model.kind.isEqualTo(ConnectionViewModel.Kind.ZOOKEEPER);
        shownIf(zooKeeper, form.add("ZooKeeper hosts", field("quorum", model.quorum, "zk1:2181,zk2:2181,zk3:2181")));
        shownIf(
                zooKeeper,
                form.add(
                        "Namespace",
                        field("namespace", model.namespace, ""),
                        checkBox("discovered-tls", "Require TLS", model.tls)));
        shownIf(
                model.kind.isEqualTo(ConnectionViewModel.Kind.URL),
                form.add("JDBC URL", field("url", model.url, HiveUrl.PREFIX + "host:10000/default")));
    }

    private void addLogin(Form form) {
        shownIf(
                model.kind.isNotEqualTo(ConnectionViewModel.Kind.HDINSIGHT),
                form.add(
                        "Log in with",
                        segments(List.of(ConnectionProfile.Login.values()), model.login, ConnectionDialog::title)));
        BooleanBinding password = model.login.isEqualTo(ConnectionProfile.Login.PASSWORD);
        TextField user = field("user", model.user, "");
        user.promptTextProperty()
                .bind(model.kind.map(kind -> kind == ConnectionViewModel.Kind.HDINSIGHT
                        ? "The cluster login, often admin"
                        : "Empty if the server needs no login"));
        shownIf(password, form.add("User", user));
        shownIf(password, form.add("Password", secretField("password", model.secret, secretPrompt)));

        BooleanBinding kerberos = model.login.isEqualTo(ConnectionProfile.Login.KERBEROS);
        shownIf(
                kerberos,
                form.add(
                        "Server principal",
                        field("server-principal", model.serverPrincipal, "hive/_HOST@EXAMPLE.COM")));
        shownIf(
                kerberos,
                form.add(
                        "Keytab",
                        field("keytab", model.keytab, "Empty to use the ticket from kinit"),
                        chooser("A keytab", model.keytab)));
        shownIf(
                kerberos.and(model.keytab.isNotEmpty()),
                form.add("Your principal", field("principal", model.user, "ann@EXAMPLE.COM")));
        shownIf(
                model.login.isEqualTo(ConnectionProfile.Login.JWT),
                form.add("Token", secretField("token", model.secret, secretPrompt)));
    }

    private Form options() {
        Form form = new Form();
        form.add(
                "Trust store",
                field("trust-store", model.trustStore, "PEM, JKS or PKCS #12; empty for Java's own"),
                chooser("A trust store", model.trustStore));
        shownIf(
                model.trustStore.isNotEmpty(),
                form.add(
                        "Its password",
                        secretField("trust-password", model.trustStorePassword, "Only if it needs one")));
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
        return button(
                "Choose…",
                () -> model.app.dialogs().files(title).stream()
                        .findFirst()
                        .map(Path::toString)
                        .ifPresent(path::set));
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
