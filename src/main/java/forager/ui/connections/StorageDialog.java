package forager.ui.connections;

import static forager.ui.common.Controls.field;
import static forager.ui.common.Controls.secretField;
import static forager.ui.common.Controls.segments;
import static forager.ui.common.Controls.shownIf;

import forager.store.Account;
import forager.ui.common.Form;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import javafx.beans.binding.BooleanBinding;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;

final class StorageDialog {
    private StorageDialog() {}

    static void open(StorageViewModel model, Consumer<String> whenSaved) {
        Form form = new Form();
        form.add(
                "Sign in with",
                segments(List.of(StorageViewModel.Credential.values()), model.credential, StorageDialog::title));
        BooleanBinding entra = model.credential.isEqualTo(StorageViewModel.Credential.ENTRA);
        BooleanBinding named = entra.or(model.credential.isEqualTo(StorageViewModel.Credential.ACCOUNT_KEY));
        shownIf(named, form.add("Account", field("account", model.account, "mystorageaccount")));
        shownIf(named, form.add("Endpoint", field("endpoint", model.endpoint, "Only outside Azure's public cloud")));
        HBox secret = form.add(
                "",
                secretField(
                        "storage-secret",
                        model.secret,
                        model.existing.isPresent() ? "Unchanged" : "Kept in the system key ring"));
        ((Label) shownIf(entra.not(), secret).getChildren().get(0))
                .textProperty()
                .bind(model.credential.map(StorageDialog::title));
        List<Account.SignIn> methods = Arrays.stream(Account.SignIn.values())
                .filter(Account.SignIn::isEntra)
                .toList();
        shownIf(entra, form.add("Through", segments(methods, model.entraMethod, StorageDialog::title)));
        shownIf(entra, form.add("Tenant", field("tenant", model.tenant, "Only if it is not your home tenant")));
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

    private static String title(StorageViewModel.Credential credential) {
        return switch (credential) {
            case ACCOUNT_KEY -> "Account key";
            case SAS_URL -> "SAS URL";
            case CONNECTION_STRING -> "Connection string";
            case ENTRA -> "Entra ID";
        };
    }

    private static String title(Account.SignIn method) {
        return method == Account.SignIn.AZURE_CLI
                ? "Azure CLI"
                : method == Account.SignIn.BROWSER ? "Browser" : "Device code";
    }
}
