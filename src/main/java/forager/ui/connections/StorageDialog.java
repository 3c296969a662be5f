package forager.ui.connections;

import static forager.ui.common.Controls.field;
import static forager.ui.common.Controls.secretField;
import static forager.ui.common.Controls.segments;

import forager.store.Account;
import forager.store.StorageEntry;
import forager.ui.common.AppContext;
import forager.ui.common.Form;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.beans.binding.BooleanBinding;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;

final class StorageDialog {
    private StorageDialog() {}

    static void open(AppContext app, Optional<StorageEntry> existing, Consumer<String> whenSaved) {
        var model =
                new StorageViewModel(app.scope(), app.workbench().settingsStore(), app.workbench()::storage, existing);
        Form form = new Form();
        form.add(
                "Sign in with",
                segments(List.of(StorageViewModel.Credential.values()), model.credential, StorageDialog::title));
        BooleanBinding entra = model.credential.isEqualTo(StorageViewModel.Credential.ENTRA);
        BooleanBinding named = entra.or(model.credential.isEqualTo(StorageViewModel.Credential.ACCOUNT_KEY));
        form.addIf(named, "Account", field("account", model.account, "mystorageaccount"));
        form.addIf(named, "Endpoint", field("endpoint", model.endpoint, "Only outside Azure's public cloud"));
        String prompt = existing.isPresent() ? "Unchanged" : "Kept in the system key ring";
        HBox secret = form.addIf(entra.not(), "", secretField("storage-secret", model.secret, prompt));
        ((Label) secret.getChildren().get(0)).textProperty().bind(model.credential.map(StorageDialog::title));
        List<Account.SignIn> methods = Arrays.stream(Account.SignIn.values())
                .filter(Account.SignIn::isEntra)
                .toList();
        form.addIf(entra, "Through", segments(methods, model.entraMethod, StorageDialog::title));
        form.addIf(entra, "Tenant", field("tenant", model.tenant, "Only if it is not your home tenant"));
        form.add("Container", field("container", model.container, "Created if it is missing"));
        form.add("Prefix", field("prefix", model.prefix, ""));
        form.add(
                "Cluster address",
                field("cluster-address", model.clusterAddress, "wasbs://CONTAINER@ACCOUNT.blob.core.windows.net"));
        form.hint(
                "How the cluster addresses the container. Leave it empty for wasbs. Loaded tables keep their files under the prefix.");
        form.add("Name", field("storage-name", model.name, "The account's, unless you give one"));
        EditorDialog.open(
                app, existing.isPresent() ? "Edit the storage entry" : "Add a storage entry", model, form, whenSaved);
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
