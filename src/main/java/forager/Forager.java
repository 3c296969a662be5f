package forager;

import forager.cli.Cli;
import forager.cli.Terminal;
import forager.core.home.Home;
import forager.core.home.KeyRing;
import forager.ui.ForagerApp;
import java.util.List;
import java.util.stream.Stream;

public final class Forager {
    private Forager() {}

    public static void main(String[] arguments) {
        run(List.of(), arguments);
    }

    /** Opens the window, with any scripts that are named, or runs a command. */
    public static void run(List<?> extraCommands, String... arguments) {
        // Charts are drawn by AWT code, but never in an AWT window. On Windows, Entra ID's sign-in opens the browser
        // through AWT.
        System.setProperty("java.awt.headless", String.valueOf(!Home.isWindows()));
        if (Stream.of(arguments).allMatch(argument -> argument.matches("(?is)[^-].*\\.(hql|sql)"))) {
            System.exit(ForagerApp.open(arguments));
        }
        System.exit(new Cli(Terminal.system(), new KeyRing()).execute(extraCommands, arguments));
    }
}
