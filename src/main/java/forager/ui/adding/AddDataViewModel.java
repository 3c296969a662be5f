package forager.ui.adding;

import forager.core.home.Home;
import forager.core.job.Failure;
import forager.feature.load.Loader;
import forager.feature.load.PackRecognition;
import forager.feature.pack.Pack;
import forager.feature.pack.Packs;
import forager.ui.common.AsyncState;
import forager.ui.common.JobKind;
import forager.ui.common.Scope;
import forager.ui.importing.ImportViewModel;
import forager.ui.load.LoadViewModel;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import javafx.beans.property.IntegerProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleIntegerProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;

/** Takes files, and offers the pack whose files they are, or else a plain import. */
public final class AddDataViewModel {
    enum Way {
        TABLE,
        PACK
    }

    final LoadViewModel load;
    final ImportViewModel importing;
    final ObjectProperty<Way> way = new SimpleObjectProperty<>(Way.TABLE);
    final StringProperty typedPath = new SimpleStringProperty("");
    /** Which pack was recognised, in words; empty if none. */
    final StringProperty offer = new SimpleStringProperty("");

    /** Goes up when the form below has been filled in for some files. */
    final IntegerProperty readings = new SimpleIntegerProperty();

    final StringProperty problem = new SimpleStringProperty("");

    private final Packs packs;
    private final Home home;
    private final AsyncState<Optional<PackRecognition>> looking;
    private List<Path> chosen = List.of();
    private boolean tableWasAskedFor;

    public AddDataViewModel(Scope scope, Home home, Packs packs, LoadViewModel load, ImportViewModel importing) {
        this.packs = packs;
        this.home = home;
        this.load = load;
        this.importing = importing;
        this.looking = scope.state(JobKind.MINOR);
        looking.state().subscribe((before, now) -> {
            looking.value().ifPresent(this::offer);
            problem.set(looking.problem().getValue());
        });
        way.subscribe((before, now) -> previewIfWanted());
        typedPath.subscribe((before, now) -> {
            problem.set("");
            offer.set("");
            load.useFolder(typed());
            // The files that were read are no longer those that the field names.
            chosen = List.of();
            importing.forgetFiles();
        });
    }

    /** A pack that is recognised later is then only offered. */
    public void useTable() {
        tableWasAskedFor = true;
        way.set(Way.TABLE);
    }

    /** @param pack empty to leave the choice as it is */
    public void usePack(Optional<Pack> pack) {
        tableWasAskedFor = false;
        pack.ifPresent(load::usePack);
        way.set(Way.PACK);
    }

    void fillFrom(AddDataViewModel other) {
        typedPath.set(other.typedPath.get());
        way.set(other.way.get());
        chosen = other.chosen;
        load.fillFrom(other.load);
        importing.fillFrom(other.importing);
    }

    /** Pasted paths often come in quotes. */
    private String typed() {
        return typedPath
                .get()
                .strip()
                .replaceFirst("^([\"'])(.*)\\1$", "$2")
                .replaceFirst("^~(?=/)", Matcher.quoteReplacement(System.getProperty("user.home")));
    }

    /** A path on this computer, or a folder that the cluster sees. */
    void chooseTyped() {
        String typed = typed();
        if (Loader.isClusterAddress(typed)) {
            way.set(Way.PACK);
            readings.set(readings.get() + 1);
        } else if (!typed.isEmpty()) {
            try {
                choose(List.of(Path.of(typed)));
            } catch (InvalidPathException e) {
                problem.set(Failure.from(e).getMessage());
            }
        }
    }

    public void choose(List<Path> paths) {
        if (!paths.isEmpty()) {
            typedPath.set(String.valueOf(
                    paths.size() == 1
                            ? paths.get(0)
                            : paths.get(0).toAbsolutePath().getParent()));
            chosen = paths;
            String preferred = load.packName();
            looking.start(
                    "Looking at the files", progress -> PackRecognition.of(paths, packs, preferred, home, progress));
        }
    }

    /** A pack loads a whole folder, so where that is more than was chosen, the user has to pick it. */
    private void offer(Optional<PackRecognition> found) {
        boolean exact = found.filter(pack -> chosen.size() == 1 || pack.files() == chosen.size())
                .isPresent();
        offer.set(
                found.map(pack -> "These are files of the pack \"" + pack.pack().title()
                                + "\", which brings its own tables and charts."
                                + (exact ? "" : " It would load all " + pack.files() + " in their folder."))
                        .orElse(""));
        found.map(PackRecognition::pack).ifPresent(load::usePack);
        Way before = way.get();
        way.set(exact && !tableWasAskedFor ? Way.PACK : Way.TABLE);
        if (before == way.get()) {
            previewIfWanted();
        }
        readings.set(readings.get() + 1);
    }

    private void previewIfWanted() {
        if (way.get() == Way.TABLE && !chosen.isEmpty()) {
            importing.choose(chosen);
            chosen = List.of();
        }
    }
}
