package dev.kubesim.engine.shell.utility.system;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import dev.kubesim.engine.shell.files.Capability;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.shell.utility.Utility;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.NotSimulatedException;

/** It refuses as the real one does; what it may do is not simulated. */
final class Unshare extends Utility {
    /** The letters of its options, with their bits in unshare(2). */
    private static final ImmutableMap<String, Integer> FLAGS = ImmutableMap.of(
            "m",
            0x20000,
            "u",
            0x4000000,
            "i",
            0x8000000,
            "U",
            0x10000000,
            "r",
            0x10000000,
            "p",
            0x20000000,
            "n",
            0x40000000);

    Unshare() {
        super(
                "unshare",
                "Refuse where it may not; new namespaces are not simulated",
                "+m|mount u|uts i|ipc n|net p|pid U|user r|map-root-user f|fork mount-proc");
    }

    @Override
    protected Step run(Context context, Options options) {
        boolean asksForUser = options.has("U") || options.has("r");
        String reason;
        if (!context.privileges().has(Capability.SYS_ADMIN)
                && (context.isolation().seccomp() || !asksForUser)) {
            reason = "Operation not permitted";
        } else if (asksForUser && context.isolation().appArmor()) {
            reason = "Permission denied";
        } else {
            throw new NotSimulatedException("this process may do it, but new namespaces are not simulated");
        }
        int flags = Maps.filterKeys(FLAGS, options::has).values().stream().reduce(0, (all, flag) -> all | flag);
        throw new BadInputException(
                (context.isApplet() ? "unshare(0x" + Integer.toHexString(flags) + "): " : "unshare failed: ") + reason);
    }
}
