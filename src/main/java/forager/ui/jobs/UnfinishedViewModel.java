package forager.ui.jobs;

import forager.app.Transfers;
import forager.app.Workbench;
import forager.core.job.BadRequest;
import forager.core.job.Work;
import forager.feature.load.LoadRequest;
import forager.feature.load.Loader;
import forager.ui.common.AppContext;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;

/** The transfers and loads that had stopped before their end when the window opened. */
public final class UnfinishedViewModel {
    /** @param site for a load, the connection whose tables it changes */
    record Item(String title, Work<?> goOn, Work<?> discard, Optional<String> site) {}

    final ObservableList<Item> items = FXCollections.observableArrayList();
    private final AppContext app;
    private final Workbench workbench;
    private final Consumer<String> tablesChanged;

    /** @param tablesChanged hears a connection's name */
    public UnfinishedViewModel(AppContext app, Consumer<String> tablesChanged) {
        this.app = app;
        this.workbench = app.workbench();
        this.tablesChanged = tablesChanged;
        app.runMinor(
                "Looking for unfinished work",
                progress -> Stream.concat(
                                workbench.transfers().unfinished().stream().map(this::item),
                                workbench.unfinishedLoads().stream().map(this::item))
                        .toList(),
                items::setAll);
    }

    private Item item(Transfers.Transfer transfer) {
        return new Item(
                transfer.title(),
                progress -> workbench
                        .transfers()
                        .run(
                                transfer,
                                workbench.storeFor(transfer),
                                app.dialogs().consent(),
                                progress),
                progress -> {
                    workbench.transfers().discard(transfer);
                    return true;
                },
                Optional.empty());
    }

    private Item item(Loader.Unfinished load) {
        LoadRequest request = load.request();
        Supplier<Loader> loader = () -> workbench.loader(workbench.connection(load.connection()));
        return new Item(
                "Load " + request.pack() + " into " + request.database() + " on " + load.connection(),
                progress -> loader.get()
                        .resume(
                                workbench.packs().get(request.pack()),
                                request,
                                app.dialogs().consent(),
                                progress),
                progress -> {
                    try {
                        loader.get().discard(workbench.packs().get(request.pack()), request, progress);
                    } catch (BadRequest gone) {
                        // Its connection or pack no longer exists, so only what is on this computer can be removed.
                        load.forget(workbench.home(), progress);
                    }
                    return true;
                },
                Optional.of(load.connection()));
    }

    void goOn(Item item) {
        items.remove(item);
        app.run(item.title(), item.goOn(), done -> item.site().ifPresent(tablesChanged));
    }

    void discard(Item item) {
        items.remove(item);
        app.run("Discard: " + item.title(), item.discard(), done -> {});
    }
}
