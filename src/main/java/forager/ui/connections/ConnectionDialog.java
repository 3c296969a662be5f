package forager.ui.connections;

import static forager.ui.common.Controls.checkBox;
import static forager.ui.common.Controls.field;
import static forager.ui.common.Controls.label;
import static forager.ui.common.Controls.secretField;
import static forager.ui.common.Controls.segments;
import static forager.ui.common.Controls.shownIf;

import atlantafx.base.theme.Styles;
import forager.ui.common.Form;
import forager.warehouse.hive.HiveUrl;
import java.net.URL;
import java.util.List;
import java.util.function.Consumer;
import javafx.beans.binding.BooleanBinding;
import javafx.scene.control.TextField;

final class ConnectionDialog {
    private ConnectionDialog() {}

    static void open(ConnectionModel model, Consumer<String> whenSaved) {
        Form form = new Form();
        form.add("Kind", segments(List.of(ConnectionModel.Kind.values()), model.kind, ConnectionDialog::title));
        shownIf(
                model.kind.isEqualTo(ConnectionModel.Kind.HDINSIGHT),
                form.add(
                        "Cluster name",
                        field("cluster", model.cluster, "mycluster"),
                        label(".azurehdinsight.net", Styles.TEXT_MUTED)));

        BooleanBinding server = model.kind.isEqualTo(ConnectionModel.Kind.SERVER);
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
        shownIf(
                model.kind.isEqualTo(ConnectionModel.Kind.URL),
                form.add("JDBC URL", field("url", model.url, HiveUrl.PREFIX + "host:10000/default")));

        TextField user = field("user", model.user, "");
        user.promptTextProperty()
                .bind(model.kind.map(kind -> kind == ConnectionModel.Kind.HDINSIGHT
                        ? "The cluster login, often admin"
                        : "Empty if the server needs no login"));
        form.add("User", user);
        form.add(
                "Password",
                secretField(
                        "password",
                        model.password,
                        model.existing.isPresent() ? "Unchanged" : "Kept in the system key ring"));
        form.add("Storage", new StoragePicker(model.storage));
        form.hint("Only for loading files: a container that the cluster can read.");
        form.add("Name", field("connection-name", model.name, "The cluster's or host's, unless you give one"));
        EditorDialog.open(
                model.existing.isPresent() ? "Edit the connection" : "Add a connection", model, form, whenSaved);
    }

    private static String title(ConnectionModel.Kind kind) {
        return switch (kind) {
            case HDINSIGHT -> "HDInsight";
            case SERVER -> "Host and port";
            case URL -> "JDBC URL";
        };
    }
}
