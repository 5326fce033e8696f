package dev.kubesim.engine.program.web;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Splitter;
import com.google.common.primitives.Ints;
import java.util.List;

/** The release that an image stands for. A tag such as "1.25" or "1" is the last of its line. */
public record Version(String text) {
    public boolean isAtLeast(int... wanted) {
        List<String> parts = Splitter.on('.').splitToList(text);
        for (int index = 0; index < wanted.length && index < parts.size(); index++) {
            int part = requireNonNullElse(Ints.tryParse(parts.get(index)), Integer.MAX_VALUE);
            if (part != wanted[index]) {
                return part > wanted[index];
            }
        }
        return true;
    }
}
