package dev.kubesim.engine.shell.utility.screen;

import com.google.common.collect.ImmutableList;
import dev.kubesim.engine.shell.utility.Utility;

/** The table of this package's utilities. */
public final class ScreenUtilities {
    public static final ImmutableList<Utility> ALL = ImmutableList.of(
            new Clear(),
            new Pager(
                    "less",
                    "F|quit-if-one-screen I|IGNORE-CASE i|ignore-case N|LINE-NUMBERS R|r|RAW-CONTROL-CHARS"
                            + " S|chop-long-lines s|squeeze-blank-lines"),
            new Pager("more", "s|squeeze"),
            new Reset(),
            new Stty(),
            new Tput(),
            new TtyCommand(),
            new WatchCommand());

    private ScreenUtilities() {}
}
