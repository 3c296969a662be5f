package forager.ui.grid;

import java.util.Collections;
import java.util.Objects;
import javafx.collections.ObservableListBase;

/** The numbers from 0 up, as a table's items. It takes no memory, however many rows there are. */
final class Positions extends ObservableListBase<Integer> {
    private int size;

    void resize(int now) {
        int before = size;
        size = now;
        beginChange();
        if (now > before) {
            nextAdd(before, now);
        } else if (now < before) {
            nextRemove(now, Collections.nCopies(before - now, 0));
        }
        endChange();
    }

    @Override
    public Integer get(int index) {
        return Objects.checkIndex(index, size);
    }

    @Override
    public int size() {
        return size;
    }
}
