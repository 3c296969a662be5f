package forager.files;

import java.io.IOException;
import java.util.function.Predicate;

/** A text file or a sheet, which can be read any number of times. */
interface LineSource {
    /** Gives the receiver the lines in order from that number on, until it returns false. Empty lines may be left out. */
    void read(long from, Predicate<SourceLine> receiver) throws IOException;
}
