package dev.kubesim.engine.program.openssl;

import dev.kubesim.engine.kernel.Stored;
import dev.kubesim.engine.program.client.Transfer;
import dev.kubesim.engine.text.Bytes;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/** All that a command has taken in and given out, which is enough to run it again up to where it waits. */
@Stored("openssl")
final class OpensslState {
    long seed;

    /** How many of its writes have been done. */
    int effects;

    /** By path; "" is the standard input. A pipe can be read only once. */
    SortedMap<String, Bytes> inputs = new TreeMap<>();

    /** The lines that were typed, each with its newline. "" is the end of the input. */
    List<String> lines = new ArrayList<>();

    List<Transfer> transfers = new ArrayList<>();

    static OpensslState seeded(long seed) {
        OpensslState state = new OpensslState();
        state.seed = seed;
        return state;
    }
}
