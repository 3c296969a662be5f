package forager.ui.jobs;

import forager.app.Transfers;
import forager.core.home.Home;
import forager.core.job.BadRequest;
import forager.core.job.Consent;
import forager.core.job.Work;
import forager.feature.load.LoadRequest;
import forager.feature.load.Loader;
import forager.feature.pack.Pack;
import forager.feature.pack.Packs;
import forager.store.ObjectStore;
import forager.ui.common.Scope;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;

/** The transfers and loads that had stopped before their end when the window opened. */
public final class UnfinishedViewModel {
    /** @param connection for a load, the name of the connection whose tables it changes */
    record Item(String title, Work<?> resume, Work<?> discard, Optional<String> connection) {}

    final ObservableList<Item> items = FXCollections.observableArrayList();
    private final Scope scope;
    private final Consent consent;
    private final Home home;
    private final Supplier<Packs> packs;
    private final Function<String, Loader> loaders;
    private final Consumer<String> tablesChanged;

    /** Both {@code loaders} and {@code tablesChanged} are given a connection's name. */
    public UnfinishedViewModel(
            Scope scope,
            Consent consent,
            Home home,
            Supplier<Packs> packs,
            Function<String, Loader> loaders,
            Consumer<String> tablesChanged) {
        this.scope = scope;
        this.consent = consent;
        this.home = home;
        this.packs = packs;
        this.loaders = loaders;
        this.tablesChanged = tablesChanged;
    }

    public void find(
            Transfers transfers,
            Function<Transfers.Transfer, ObjectStore> stores,
            Work<List<Loader.Unfinished>> loads) {
        Work<List<Item>> looking = progress -> {
            List<Item> found = new ArrayList<>();
            for (Transfers.Transfer transfer : transfers.unfinished()) {
                Work<?> resume = job -> transfers.run(transfer, stores.apply(transfer), consent, job);
                Work<?> discard = job -> {
                    transfers.discard(transfer);
                    return true;
                };
                found.add(new Item(transfer.title(), resume, discard, Optional.empty()));
            }
            loads.run(progress).forEach(load -> found.add(item(load)));
            return found;
        };
        scope.runMinor("Looking for unfinished work", looking, items::setAll);
    }

    private Item item(Loader.Unfinished load) {
        LoadRequest request = load.request();
        String connection = load.connection();
        Supplier<Pack> pack = () -> packs.get().get(request.pack());
        Work<?> resume = progress -> loaders.apply(connection).resume(pack.get(), request, consent, progress);
        Work<?> discard = progress -> {
            try {
                loaders.apply(connection).discard(pack.get(), request, progress);
            } catch (BadRequest gone) {
                // Its connection or pack no longer exists, so only what is on this computer can be removed.
                load.forget(home, progress);
            }
            return true;
        };
        String title = "Load " + request.pack() + " into " + request.database() + " on " + connection;
        return new Item(title, resume, discard, Optional.of(connection));
    }

    void resume(Item item) {
        items.remove(item);
        scope.run(item.title(), item.resume(), done -> item.connection().ifPresent(tablesChanged));
    }

    void discard(Item item) {
        items.remove(item);
        scope.run("Discard: " + item.title(), item.discard(), done -> {});
    }
}
