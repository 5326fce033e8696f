package dev.kubesim.engine.shell.utility.awk;

import dev.kubesim.engine.kernel.RandomStream;
import dev.kubesim.engine.text.Work;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** All that a program can read back: its variables, the record, and which range patterns are active. */
final class Globals {
    /** A variable, which is a scalar or an array according to its use. */
    static final class Cell {
        Value value = Value.UNSET;

        @Nullable
        SortedMap<String, Value> elements;
    }

    final SortedMap<String, Cell> cells = new TreeMap<>();
    final SortedSet<Integer> activeRanges = new TreeSet<>();
    String record = "";
    RandomStream random = new RandomStream(0);
    int exitCode;

    Cell cell(String name) {
        return cells.computeIfAbsent(name, unused -> new Cell());
    }

    Globals copy(Work work) {
        Globals copy = new Globals();
        cells.forEach((name, cell) -> {
            work.charge(200 + (cell.elements == null ? 0 : 40L * cell.elements.size()));
            copy.cell(name).value = cell.value;
            copy.cell(name).elements = cell.elements == null ? null : new TreeMap<>(cell.elements);
        });
        copy.activeRanges.addAll(activeRanges);
        copy.record = record;
        copy.random = random.copy();
        copy.exitCode = exitCode;
        return copy;
    }
}
