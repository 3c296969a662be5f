package forager.feature.pack;

import static forager.engine.Dialects.HIVE;
import static org.assertj.core.api.Assertions.assertThat;

import forager.engine.Dialects;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FragmentsTest {
    @Test
    void sparkTakesItsOwnDefinitionInAnyOrderAndOtherwiseHives(@TempDir Path folder) throws IOException {
        Fragments fragments = Fragments.NONE.with(Files.writeString(folder.resolve("fragments.hql"), """
                -- fragment: older(a)
                -- hive:
                h
                -- local:
                l
                -- fragment: first(a)
                -- spark:
                s
                -- hive:
                h
                -- fragment: last(a)
                -- hive:
                h
                -- spark:
                s
                """));
        assertThat(Stream.of("older", "first", "last")
                        .map(name -> fragments.call(name, Dialects.SPARK, "1") + fragments.call(name, HIVE, "1")))
                .containsExactly("hh", "sh", "sh");
    }
}
