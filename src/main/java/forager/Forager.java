package forager;

import forager.cli.Cli;
import forager.cli.Terminal;
import forager.ui.ForagerApp;
import forager.workspace.KeyRing;
import java.util.List;

public final class Forager {
    private Forager() {}

    public static void main(String[] arguments) {
        run(List.of(), arguments);
    }

    /** Opens the window, or runs a command. */
    public static void run(List<?> extraCommands, String... arguments) {
        // Charts are drawn by AWT code, but never in an AWT window.
        System.setProperty("java.awt.headless", "true");
        if (arguments.length == 0) {
            System.exit(ForagerApp.open());
        }
        System.exit(new Cli(Terminal.system(), new KeyRing()).execute(extraCommands, arguments));
    }
}
