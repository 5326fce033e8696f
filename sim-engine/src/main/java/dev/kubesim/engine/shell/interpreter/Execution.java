package dev.kubesim.engine.shell.interpreter;

import dev.kubesim.engine.kernel.Stored;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The saved state of one shell process. */
@Stored("shell")
final class Execution {
    ShellState state = new ShellState();
    final List<Frame> frames = new ArrayList<>();

    /** Scripts by signal name, or by {@code EXIT} or {@code ERR}. */
    final SortedMap<String, String> traps = new TreeMap<>();

    final Substitutions substitutions = new Substitutions();

    /** For a terminal's command: the state as the terminal last heard of it. */
    @Nullable
    ShellState published;

    boolean isInteractive;
    /** Whether it is interactive on a pseudo-terminal. */
    boolean controlsJobs;
    /** The command that was last started, as it was typed. */
    String typedText = "";
    /** That of an interactive shell, unless a terminal keeps it. */
    @Nullable
    CommandHistory history;

    boolean isBackground;

    /** Inherited from the parent shell: whether it is testing a condition, and how many functions it has entered. */
    boolean isTested;

    int outerCalls;
    int subshellDepth;

    /** For messages. The script's name is empty unless it is a file. */
    String scriptName = "";

    int line = 1;

    /** Whether every message has its line. A terminal's do not, nor those of ash until its script has a name. */
    boolean namesLines;

    /** How far {@code getopts} has got within one word of flags. */
    int optionOffset;
}
