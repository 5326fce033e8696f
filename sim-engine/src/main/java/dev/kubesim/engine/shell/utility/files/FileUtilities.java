package dev.kubesim.engine.shell.utility.files;

import com.google.common.collect.ImmutableList;
import dev.kubesim.engine.shell.utility.Utility;

/** The table of this package's utilities. */
public final class FileUtilities {
    public static final ImmutableList<Utility> ALL =
            ImmutableList.of(new Chmod(), new Cp(), new Ls(), new Mkdir(), new Mv(), new Rm(), new Touch());

    private FileUtilities() {}
}
