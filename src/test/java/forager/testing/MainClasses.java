package forager.testing;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import forager.Forager;

/** The main source's classes for ArchUnit, which takes seconds to read them. */
public final class MainClasses {
    public static final JavaClasses CODE = new ClassFileImporter()
            .importUrl(Forager.class.getProtectionDomain().getCodeSource().getLocation());

    private MainClasses() {}
}
