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
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;

final class StorageDialog {
    private StorageDialog() {}

    static void open(AppContext app, Optional<StorageEntry> existing, Consumer<String> whenSaved) {
        var model =
                new StorageViewModel(app.scope(), app.workbench().settingsStore(), app.workbench()::storage, existing);
        Form form = new Form();
        form.add("Service", segments(List.of(StorageViewModel.Service.values()), model.service, StorageDialog::title));
        BooleanBinding azure = model.service.isEqualTo(StorageViewModel.Service.AZURE);
        String secretPrompt = existing.isPresent() ? "Unchanged" : "Kept in the system key ring";
        addAzure(form, model, azure, secretPrompt);
        addS3(form, model, azure.not(), secretPrompt);
        form.addIf(azure, "Container", field("container", model.container, "Created if it is missing"));
        form.addIf(azure.not(), "Bucket", field("bucket", model.container, "Created if it is missing"));
        form.add("Prefix", field("prefix", model.prefix, ""));
        TextField address = field("cluster-address", model.clusterAddress, "");
        address.promptTextProperty().bind(model.service.map(service -> switch (service) {
            case AZURE -> "wasbs://CONTAINER@ACCOUNT.blob.core.windows.net";
            case S3 -> "s3a://BUCKET, or on EMR s3://BUCKET";
            case GOOGLE -> "gs://BUCKET";
        }));
        form.add("Cluster address", address);
        form.hint(
                "How the cluster addresses it. Leave this empty for the usual address. Loaded tables keep their files under the prefix.");
        form.add("Name", field("storage-name", model.name, "The account's or bucket's, unless you give one"));
        EditorDialog.open(
                app, existing.isPresent() ? "Edit the storage entry" : "Add a storage entry", model, form, whenSaved);
    }

    private static void addAzure(Form form, StorageViewModel model, BooleanBinding azure, String secretPrompt) {
        form.addIf(
                azure,
                "Sign in with",
                segments(List.of(StorageViewModel.Credential.values()), model.credential, StorageDialog::title));
        BooleanBinding entra = azure.and(model.credential.isEqualTo(StorageViewModel.Credential.ENTRA));
        BooleanBinding named = entra.or(azure.and(model.credential.isEqualTo(StorageViewModel.Credential.ACCOUNT_KEY)));
        form.addIf(named, "Account", field("account", model.account, "mystorageaccount"));
        form.addIf(
                named,
                "Endpoint",
                field("endpoint", model.endpoint, "Only for Data Lake, or outside Azure's public cloud"));
        HBox secret = form.addIf(azure.and(entra.not()), "", secretField("storage-secret", model.secret, secretPrompt));
        ((Label) secret.getChildren().get(0)).textProperty().bind(model.credential.map(StorageDialog::title));
        List<Account.SignIn> methods = Arrays.stream(Account.SignIn.values())
                .filter(Account.SignIn::isEntra)
                .toList();
        form.addIf(entra, "Through", segments(methods, model.entraMethod, StorageDialog::title));
        form.addIf(entra, "Tenant", field("tenant", model.tenant, "Only if it is not your home tenant"));
    }

    private static void addS3(Form form, StorageViewModel model, BooleanBinding shown, String secretPrompt) {
        BooleanBinding s3 = model.service.isEqualTo(StorageViewModel.Service.S3);
        BooleanBinding profile = s3.and(model.byProfile);
        BooleanBinding keys = shown.and(profile.not());
        form.addIf(s3, "Sign in with", segments(model.byProfile, "Access key", "AWS profile"));
        form.addIf(profile, "Profile", field("aws-profile", model.account, "As in .aws/credentials"));
        form.addIf(keys, "Access key", field("access-key", model.account, "Its id. For Google, that of an HMAC key"));
        form.addIf(keys, "Secret key", secretField("secret-key", model.secret, secretPrompt));
        form.addIf(s3, "Region", field("region", model.region, "eu-west-1"));
        form.addIf(s3, "Endpoint", field("s3-endpoint", model.endpoint, "Only if it is not AWS, as for MinIO"));
    }

    private static String title(StorageViewModel.Service service) {
        return switch (service) {
            case AZURE -> "Azure";
            case S3 -> "S3 or MinIO";
            case GOOGLE -> "Google Cloud Storage";
        };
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
