package forager.ui;

import static org.assertj.core.api.Assertions.assertThat;

import forager.sandbox.Sandbox;
import forager.testing.FaultProxy;
import forager.testing.MemoryVault;
import forager.testing.Rig;
import forager.testing.Target;
import java.lang.ref.WeakReference;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import javafx.scene.control.Tab;
import javafx.scene.control.TabPane;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Nothing that outlives a tab, a replaced pane or an edited connection keeps it in memory. */
@UsesWindow
class ClosedTabsTest {
    private final Rig rig = new Rig(Target.LOCAL);
    private final Map<String, WeakReference<Object>> closed = new LinkedHashMap<>();

    @BeforeEach
    void keepTheOverviewSmall() {
        rig.run("demo", "--rows", 100).succeeded();
    }

    @AfterEach
    void close() {
        rig.close();
    }

    private void closeTab(Driver window) {
        TabPane tabs = (TabPane) window.find("#tabs");
        window.interact(() -> {
            Tab tab = tabs.getSelectionModel().getSelectedItem();
            closed.put(tab.getText(), new WeakReference<>(tab.getContent()));
        });
        window.menu("Close the tab");
    }

    /** JavaFX remembers the last nodes that had the focus or the mouse, so both are moved first. */
    private void assertFreed(Driver window) {
        window.click("#open-add-data");
        window.click("#catalog-filter");
        WindowlessTest.assertCollected(closed, () -> window.interact(() -> {}));
    }

    @Test
    void everyClosedTabIsFreed() throws Exception {
        try (Driver window = new Driver(rig, new MemoryVault(), /* realDisplay= */ false)) {
            window.click("#try-example");
            window.find("#exploration-tipped");
            closeTab(window);
            for (String screen : List.of(
                    "Load a pack's files",
                    "Upload to storage",
                    "Downsample",
                    "Train a model",
                    "Transform with Python",
                    "New query")) {
                window.menu(screen);
                closeTab(window);
            }
            window.menu("Open the example pipeline");
            window.find("#backfill");
            closeTab(window);
            window.expand("demo");
            window.click("trip");
            window.click("#table-steps");
            window.click("#run-steps");
            window.find("#outcome");
            closeTab(window);
            closeTab(window);
            window.click("Saved");
            window.fire("#explore-tipped");
            window.find("#exploration-tipped");
            closeTab(window);
            window.click(".side-bar .tab");
            assertThat(closed).hasSize(11);
            assertFreed(window);
        }
    }

    @Test
    void aReplacedProfileViewIsFreed() throws Exception {
        try (Driver window = new Driver(rig, new MemoryVault(), /* realDisplay= */ false)) {
            window.expand("demo");
            window.click("fare");
            window.click("Profile");
            window.click("#run-profile");
            closed.put("the profile", new WeakReference<>(window.find("#profile")));
            window.click("#describe-again");
            window.await(
                    "it is replaced",
                    () -> !window.find("#profile")
                            .equals(closed.get("the profile").get()));
            assertFreed(window);
        }
    }

    @Test
    void anEditedConnectionIsFreedAndItsSessionsAreClosed() throws Exception {

        try (FaultProxy proxy = new FaultProxy(Sandbox.port(4))) {
            String url = Target.HIVE_4.connection().replace(":" + Sandbox.port(4), ":" + proxy.port());
            rig.saveAsHive(url, "");
            try (Driver window = new Driver(rig, new MemoryVault(), /* realDisplay= */ false)) {
                window.choose("#connection", "hive");
                window.openOverview();
                window.awaitText("Connected · HiveQL");
                closed.put("its tab", new WeakReference<>(window.find("#run-overview")));
                AtomicBoolean sessionClosed = new AtomicBoolean();
                proxy.rule = request -> {
                    sessionClosed.compareAndSet(false, request.contains("CloseSession"));
                    return FaultProxy.Simple.PASS;
                };
                window.menu("Edit the connection…");
                window.type("#connection-name", "renamed");
                window.click("Save");
                window.awaitText("nothing is read on renamed");
                window.await("its session is closed", sessionClosed::get);
                assertFreed(window);
            }
        }
    }
}
