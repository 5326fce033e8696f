package dev.kubesim.engine.shell.utility.filters;

import com.google.common.collect.ImmutableList;
import dev.kubesim.engine.shell.text.Regex;
import dev.kubesim.engine.shell.utility.Utility;

/** The table of this package's utilities. */
public final class TextUtilities {
    public static final ImmutableList<Utility> ALL = ImmutableList.of(
            new Base64Codec(),
            new Cat("cat", "Print files"),
            new Cat("less", "Print files; there is no pager"),
            new Cat("more", "Print files; there is no pager"),
            new Cut(),
            new Grep("grep", Regex.Dialect.BASIC),
            new Grep("egrep", Regex.Dialect.EXTENDED),
            new Grep("fgrep", Regex.Dialect.FIXED),
            new Head(),
            new Seq(),
            new Sort(),
            new Tail(),
            new Tee(),
            new Tr(),
            new Uniq(),
            new Wc());

    private TextUtilities() {}
}
