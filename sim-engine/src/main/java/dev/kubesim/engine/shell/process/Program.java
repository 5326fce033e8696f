package dev.kubesim.engine.shell.process;

import com.google.common.collect.ImmutableMap;
import dev.kubesim.engine.kernel.Stored;
import java.util.List;
import java.util.Map;

/**
 * Something that a process can run: kubectl, curl, a utility, the shell. One instance serves every process, so all that
 * it must remember goes in the state of the {@link Step} it returns.
 */
public interface Program {
    /**
     * Runs until it must wait or is done. It may be run again before what it waits for has happened, so it checks. A
     * {@link BadInputException} ends it with "NAME: message" and exit code 1.
     */
    Step run(Context context);

    /** The classes of the states that it waits in, each named by {@link Stored}. By default, those nested in it. */
    default List<Class<?>> states() {
        return States.nestedIn(getClass());
    }

    /** Why it could not run another program, without its own name. */
    default String explain(LaunchException failure, Context context) {
        return failure.inWordsOf(command -> command);
    }

    /** Called when a process that was running this program has ended, however it did. */
    default void ended(ProcessId process) {}

    /** Candidates for the last argument, which is a prefix and may be empty. With none, file names are offered. */
    default List<String> complete(Context context) {
        return List.of();
    }

    /** The options that it has here, for the manual, unless its own help lists them. */
    default List<String> optionNames() {
        return List.of();
    }

    /** Its verbs or flags, each with a one-line summary, for the manual. */
    default Map<String, String> verbs() {
        return ImmutableMap.of();
    }
}
