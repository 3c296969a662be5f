package forager.ui.connections;

import static forager.ui.common.Controls.field;
import static forager.ui.common.Controls.secretField;
import static forager.ui.common.Controls.segments;
import static forager.ui.common.Controls.shownIf;

import forager.chart.Labels;
import forager.ui.common.Form;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import javafx.beans.binding.BooleanBinding;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;

final class StorageDialog {
    private StorageDialog() {}

    static void open(StorageModel model, Consumer<String> whenSaved) {
        Form form = new Form();
        form.add(
                "Sign in with",
                segments(List.of(StorageModel.Credential.values()), model.credential, StorageDialog::title));
        BooleanBinding byKey = model.credential.isEqualTo(StorageModel.Credential.ACCOUNT_KEY);
        shownIf(byKey, form.add("Account", field("account", model.account, "mystorageaccount")));
        shownIf(byKey, form.add("Endpoint", field("endpoint", model.endpoint, "Only outside Azure's public cloud")));
        HBox secret = form.add(
                "",
                secretField(
                        "storage-secret",
                        model.secret,
                        model.existing.isPresent() ? "Unchanged" : "Kept in the system key ring"));
        ((Label) secret.getChildren().get(0)).textProperty().bind(model.credential.map(StorageDialog::title));
        form.add("Container", field("container", model.container, "Created if it is missing"));
        form.add("Prefix", field("prefix", model.prefix, ""));
        form.add(
                "Cluster address",
                field("cluster-address", model.clusterAddress, "wasbs://CONTAINER@ACCOUNT.blob.core.windows.net"));
        form.hint(
                "How the cluster addresses the container. Leave it empty for wasbs. Loaded tables keep their files under the prefix.");
        form.add("Name", field("storage-name", model.name, "The account's, unless you give one"));
        EditorDialog.open(
                model.existing.isPresent() ? "Edit the storage entry" : "Add a storage entry", model, form, whenSaved);
    }

    private static String title(StorageModel.Credential credential) {
        return Labels.title(credential.name().toLowerCase(Locale.ROOT));
    }
}
