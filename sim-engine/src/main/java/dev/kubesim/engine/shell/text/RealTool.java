package dev.kubesim.engine.shell.text;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.shell.process.BareUsage;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.ToolTables;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.NotSimulatedException;
import dev.kubesim.engine.text.Texts;
import java.util.List;

/**
 * The real program that one of ours stands for: BusyBox's applet, or else GNU's or Debian's. It tells a user's mistake,
 * which is refused in that program's words, from an option that we lack, which gets a notice.
 *
 * @param row of busybox.yaml or gnu.yaml; empty if nothing is known of it
 */
public record RealTool(String name, boolean isApplet, JsonObject row) {
    public static final String BUSYBOX_BANNER = "BusyBox v1.37.0 (2024-09-26 21:31:42 UTC) multi-call binary.";

    private static final int MAX_MESSAGE_LENGTH = 1000;

    public static RealTool of(Context context) {
        return of(context.name(), context.isApplet());
    }

    public static RealTool of(String name, boolean isApplet) {
        return new RealTool(name, isApplet, ToolTables.rowOf(name, isApplet));
    }

    /** @param specification the options that ours has */
    public Options parse(String specification, List<String> arguments) {
        if (isApplet && row.has("options")) {
            try {
                new Options((specification.startsWith("+") ? "+" : "") + row.string("options"), arguments);
            } catch (Options.UsageException e) {
                throw refusal(e, specification);
            }
        }
        try {
            return new Options(specification, arguments, this);
        } catch (Options.UsageException e) {
            throw refusal(e, specification);
        }
    }

    /** What BusyBox prints for {@code --help}, as far as the synopsis. */
    public String usage() {
        return BUSYBOX_BANNER + "\n\nUsage: " + (name + " " + row.string("usage")).strip();
    }

    /** Refuses the operands. BusyBox does not say what is wrong with them. */
    public BadInputException misuse(String message) {
        if (isApplet || row.has("usage")) {
            return new BareUsage(advice().substring(1));
        }
        return new Options.UsageException(message + advice());
    }

    /**
     * How it names a file that it failed on.
     *
     * @param usual what GNU's does, unless the table knows better: "cannot open 'FILE'"
     */
    public String failedOn(String path, String usual) {
        if (path.equals(outputName())) {
            return path;
        }
        return row.string("failure", isApplet ? "FILE" : usual).replace("FILE", path);
    }

    /** How it names a descriptor that it could not write to. */
    public String outputName() {
        return ToolTables.outputName(row);
    }

    public String failedToRun(String command) {
        return row.string("launch", "FILE").replace("FILE", command);
    }

    /** One of our messages in its words. */
    public String reword(String message) {
        JsonObject words = row.object("words");
        for (String ours : words.keys()) {
            Matcher matcher = Pattern.compile(ours).matcher(Texts.truncate(message, MAX_MESSAGE_LENGTH, "..."));
            if (matcher.matches()) {
                return matcher.replaceFirst(words.string(ours));
            }
        }
        return message;
    }

    /** What an applet exits with when it fails. */
    public int troubleExitCode() {
        return row.integer("trouble", 1);
    }

    private BadInputException refusal(Options.UsageException cause, String specification) {
        if (cause instanceof Options.UnknownOptionException unknown && mayHave(unknown.spelling())) {
            List<String> ours = Options.describe(specification);
            return new NotSimulatedException("the option " + unknown.spelling() + " is not simulated"
                    + (ours.isEmpty() ? "" : "; these are: " + String.join(" ", ours)));
        }
        return new Options.UsageException(cause.getMessage() + advice());
    }

    /** A long option may be cut short. */
    private boolean mayHave(String spelling) {
        boolean isLong = spelling.startsWith("--");
        String bare = spelling.substring(isLong ? 2 : 1);
        return !row.has("options")
                || (!isApplet && List.of("--help", "--version").contains(spelling))
                || Splitter.on(CharMatcher.anyOf(" =?"))
                        .splitToStream(row.string("options"))
                        .anyMatch(option ->
                                isLong ? option.length() > 1 && option.startsWith(bare) : option.equals(bare));
    }

    private String advice() {
        if (isApplet) {
            return "\n" + usage();
        } else if (row.has("advice")) {
            return "\n" + row.string("advice");
        }
        return (row.has("usage") ? "\nUsage: " + name + " " + row.string("usage") : "")
                + (row.isEmpty() ? "" : "\nTry '" + name + " --help' for more information.");
    }
}
