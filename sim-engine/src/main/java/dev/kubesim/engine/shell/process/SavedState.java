package dev.kubesim.engine.shell.process;

import static com.google.common.base.Preconditions.checkState;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.kubesim.engine.kernel.Deferred;
import dev.kubesim.engine.kernel.StateCodec;
import dev.kubesim.engine.kernel.upgrade.StoredTree;
import dev.kubesim.engine.text.BadInputException;
import java.util.List;

/** A suspended program's state, under the name that its class is stored by. */
record SavedState(@JsonProperty(StoredTree.PROGRAM_KEY) String name, Deferred value) {
    static SavedState of(Object value) {
        return new SavedState(StateCodec.nameOf(value.getClass()), Deferred.of(value));
    }

    static SavedState of(Object value, Program program) {
        requireDeclared(value.getClass(), program);
        return of(value);
    }

    /** Fails on the first run of a program whose state no restore could read. */
    static void requireDeclared(Class<?> type, Program program) {
        checkState(program.states().contains(type), "%s is not among the states() of its program", type);
    }

    /** The same with its value decoded. */
    SavedState decoded(List<Class<?>> states) {
        if (value != null && value.isLive()) {
            return this;
        }
        for (Class<?> type : states) {
            if (value != null && StateCodec.nameOf(type).equals(name)) {
                return new SavedState(name, Deferred.of(value.as(type)));
            }
        }
        throw new BadInputException("it has no state \"" + name + "\"");
    }
}
