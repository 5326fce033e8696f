package dev.kubesim.engine.shell.interpreter;

import dev.kubesim.engine.shell.files.FilePaths;

/** What prompts have in common. */
public final class Prompts {
    private Prompts() {}

    /** The directory, with a tilde for the home. */
    public static String abbreviate(String directory, String home) {
        return home.length() > 1 && FilePaths.isWithin(directory, home)
                ? "~" + directory.substring(home.length())
                : directory;
    }
}
