package forager.ui;

import forager.app.Workbench;
import forager.feature.pack.Fragments;
import forager.store.ObjectStore;
import forager.store.StorageEntry;
import forager.ui.common.AppContext;
import forager.ui.common.ConnectionContext;
import forager.ui.common.DialogService;
import forager.ui.common.ViewContext;
import forager.ui.export.ExportViewModel;

/** What the wiring of all of one connection's screens shares. */
record Wiring(AppContext app, ConnectionContext connection, Runnable localTablesChanged) {
    Workbench workbench() {
        return app.workbench();
    }

    DialogService dialogs() {
        return app.dialogs();
    }

    Fragments fragments() {
        return workbench().packs().commonFragments();
    }

    ObjectStore store(StorageEntry entry) {
        return workbench().storage(entry, "").store();
    }

    ExportViewModel export(ViewContext tab) {
        return new ExportViewModel(
                tab.scope(),
                connection,
                dialogs(),
                workbench().export(),
                workbench().localCopy(),
                this::store,
                localTablesChanged);
    }
}
