package forager.ui;

import static forager.ui.common.Controls.growing;
import static forager.ui.common.Controls.onFilesDropped;
import static forager.ui.common.Controls.shownIf;

import forager.core.home.Home;
import forager.ui.catalog.Health;
import forager.ui.common.AppContext;
import forager.ui.common.Focus;
import forager.ui.jobs.JobsPane;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import javafx.application.Platform;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.control.SplitPane;
import javafx.scene.input.ContextMenuEvent;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;

/** What is in the window: the top bar, the side bar, the tabs, and the jobs. */
final class Frame extends VBox {
    final SideBar sideBar;
    final JobsPane jobs;

    private final Workspace workspace;
    private final Node welcome;

    /** @param banners go across the top */
    Frame(Workspace workspace, Runnable quit, Node... banners) {
        this.workspace = workspace;
        this.sideBar = new SideBar(workspace);
        this.welcome = Welcome.of(workspace);
        AppContext app = workspace.app;
        Node health = Health.of(() -> workspace.current.get().connection);
        this.jobs = new JobsPane(app.jobs(), app.dialogs(), workspace.tasks::detailsOf, health);
        ObservableValue<Boolean> nothingOpen = workspace.tabs.selected().map(Optional::isEmpty);
        StackPane centre = new StackPane(workspace.tabs, shownIf(nothingOpen, welcome), workspace.notice);
        SplitPane split = new SplitPane(sideBar, centre);
        split.setDividerPositions(0.2);
        SplitPane.setResizableWithParent(sideBar, false);
        split.setMinHeight(0);
        split.setPrefHeight(0);
        getChildren().add(new TopBar(workspace, new Commands(workspace, this, quit)));
        getChildren().addAll(banners);
        getChildren().addAll(growing(split), jobs);
        onFilesDropped(this, this::open);
        // Only Windows turns these keys into a request for a menu.
        if (!Home.isWindows()) {
            addEventHandler(KeyEvent.KEY_PRESSED, Frame::requestMenu);
        }
        sceneProperty().subscribe(scene -> {
            if (scene != null) {
                Focus.whenLost(scene, this::rest);
                Platform.runLater(this::focusTab);
            }
        });
    }

    private static void requestMenu(KeyEvent key) {
        if ((key.getCode() == KeyCode.CONTEXT_MENU || (key.getCode() == KeyCode.F10 && key.isShiftDown()))
                && key.getTarget() instanceof Node focused) {
            key.consume();
            Point2D at = focused.localToScreen(24, 24);
            focused.fireEvent(new ContextMenuEvent(
                    ContextMenuEvent.CONTEXT_MENU_REQUESTED,
                    24,
                    24,
                    at.getX(),
                    at.getY(),
                    /* keyboardTrigger= */ true,
                    null));
        }
    }

    /** Scripts go to the editor, and any other file is data. */
    private void open(List<Path> dropped) {
        ConnectionScreens current = workspace.current.get();
        if (dropped.stream().allMatch(file -> file.toString().matches("(?is).*\\.(hql|sql)"))) {
            current.openScripts(dropped);
        } else {
            current.addData(dropped);
        }
    }

    private void rest() {
        if (!workspace.tabs.rest()) {
            welcome.lookup(".resting-place").requestFocus();
        }
    }

    void focusTab() {
        rest();
        workspace.tabs.focus();
    }

    /** From the side bar to the tab in front, and back. */
    void focusOtherPane() {
        if (Focus.isWithin(sideBar)) {
            focusTab();
        } else {
            sideBar.focus();
        }
    }

    void toggleJobs() {
        jobs.toggle();
        if (!jobs.focusList()) {
            focusTab();
        }
    }
}
