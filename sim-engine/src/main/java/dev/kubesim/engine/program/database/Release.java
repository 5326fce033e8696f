package dev.kubesim.engine.program.database;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Splitter;
import com.google.common.primitives.Ints;
import dev.kubesim.engine.node.runtime.ProgramContext;
import java.util.List;

/** The version of an image's program, of which a tag may give only the start. */
public record Release(int major, int minor, int patch) {
    public static Release of(ProgramContext context) {
        List<Integer> parts = Splitter.on('.')
                .splitToStream(context.image().version() + ".0.0")
                .map(part -> requireNonNullElse(Ints.tryParse(part), 0))
                .toList();
        return new Release(parts.get(0), parts.get(1), parts.get(2));
    }

    public boolean isBefore(int otherMajor, int otherMinor) {
        return major < otherMajor || (major == otherMajor && minor < otherMinor);
    }

    @Override
    public String toString() {
        return major + "." + minor + "." + patch;
    }
}
