package dev.kubesim.engine.shell.utility.system;

import com.google.common.collect.ImmutableList;
import dev.kubesim.engine.shell.utility.Utility;

/** The table of this package's utilities. */
public final class SystemUtilities {
    public static final ImmutableList<Utility> ALL = ImmutableList.of(new Env(), new Sleep());

    private SystemUtilities() {}
}
