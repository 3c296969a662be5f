package forager.testing;

import forager.app.Workbench;
import forager.sandbox.Sandbox;
import forager.store.Account;
import forager.store.S3Accounts;
import forager.store.StorageEntry;
import java.io.IOException;

/** The storage services that the tests of transfers run against. */
public enum Store {
    AZURE,
    S3;

    public void chooseFor(Rig rig) {
        if (this == S3) {
            rig.onS3();
        } else {
            Servers.azurite();
        }
    }

    /** From now on the rig reaches the service by way of this proxy. */
    public FaultProxy behindProxy(Rig rig) throws IOException {
        FaultProxy proxy = new FaultProxy(this == S3 ? Sandbox.S3_PORT : Sandbox.AZURITE_PORT);
        if (this == S3) {
            Account account =
                    S3Accounts.of("sandbox", "http://127.0.0.1:" + proxy.port(), "", Account.SignIn.S3_SANDBOX);
            rig.workbench
                    .settingsStore()
                    .save("sandbox-s3", StorageEntry.of("sandbox-s3", account, Sandbox.CONTAINER, "forager", ""), "");
        } else {
            rig.environment.put(Workbench.STORAGE_VARIABLE, proxy.storageConnectionString());
        }
        return proxy;
    }
}
