package dev.kubesim.engine.shell.utility.screen;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Lists;
import com.google.common.primitives.Ints;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.ControllingTty;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.process.Window;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.shell.utility.Utility;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.NotSimulatedException;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;

/** Of a terminal's settings, its size, its echo and whether it reads whole lines can be changed. */
final class Stty extends Utility {
    private static final int ECHO = 0x8;
    private static final int CANONICAL = 0x2;
    private static final int OTHER_LOCAL_MODES = 0x8a31;
    private static final String SAVED_START = "500:5:bf:";
    private static final String SAVED_END = ":3:1c:7f:15:4:0:1:0:11:13:1a:0:12:f:17:16" + ":0".repeat(16);

    private static final String FIXED = """
            intr = ^C; quit = ^\\; erase = ^?; kill = ^U; eof = ^D; eol = <undef>;
            eol2 = <undef>; swtch = <undef>; start = ^Q; stop = ^S; susp = ^Z; rprnt = ^R;
            werase = ^W; lnext = ^V; discard = ^O; min = 1; time = 0;
            -parenb -parodd -cmspar cs8 -hupcl -cstopb cread -clocal -crtscts
            -ignbrk -brkint -ignpar -parmrk -inpck -istrip -inlcr -igncr icrnl ixon -ixoff
            -iuclc -ixany -imaxbel -iutf8
            opost -olcuc -ocrnl onlcr -onocr -onlret -ofill -ofdel nl0 cr0 tab0 bs0 vt0 ff0
            """;

    private static final String LOCAL =
            "isig ICANON iexten ECHO echoe echok -echonl -noflsh -xcase -tostop -echoprt\nechoctl echoke -flusho -extproc\n";

    /** The real one's other settings, without their dashes. */
    private static final ImmutableSet<String> OTHERS = Splitter.on(CharMatcher.inRange('a', 'z')
                    .or(CharMatcher.inRange('0', '9'))
                    .negate())
            .omitEmptyStrings()
            .splitToStream(
                    FIXED + LOCAL + " crt dec ek evenp oddp parity lcase litout nl pass8 tabs ispeed ospeed speed line")
            .collect(ImmutableSet.toImmutableSet());

    Stty() {
        super(
                "stty",
                "Show or change the terminal's settings: -a, -g, size, rows, cols, [-]echo, [-]icanon, [-]raw, sane",
                "");
    }

    /** A setting may start with a dash. */
    @Override
    protected List<String> normalize(List<String> arguments) {
        return List.of();
    }

    @Override
    protected Step run(Context context, Options options) {
        ControllingTty tty = context.tty()
                .filter(found -> found.isReadBy(0))
                .orElseThrow(() -> new BadInputException((context.isApplet() ? "standard input" : "'standard input'")
                        + ": Inappropriate ioctl for device"));
        if (context.arguments().isEmpty()) {
            String changed = ((tty.isCanonical() ? "" : "-icanon") + (tty.echoes() ? "" : " -echo")).strip();
            context.stdout()
                    .print("speed 38400 baud; line = 0;\n" + (tty.isCanonical() ? "" : "min = 1; time = 0;\n")
                            + "-brkint -imaxbel\n" + (changed.isEmpty() ? "" : changed + "\n"));
        }
        for (Iterator<String> words = context.arguments().iterator(); words.hasNext(); ) {
            apply(words.next(), words, tty, context);
        }
        return Step.exit(0);
    }

    private static void apply(String word, Iterator<String> rest, ControllingTty tty, Context context) {
        Window window = tty.window().orElse(Window.USUAL);
        switch (word) {
            case "size" -> context.stdout().println(window.rows() + " " + window.columns());
            case "-a", "--all" ->
                context.stdout()
                        .print("speed 38400 baud; rows " + window.rows() + "; columns " + window.columns()
                                + "; line = 0;\n" + FIXED
                                + LOCAL.replace("ICANON", tty.isCanonical() ? "icanon" : "-icanon")
                                        .replace("ECHO", tty.echoes() ? "echo" : "-echo"));
            case "-g", "--save" -> context.stdout().println(saved(tty.echoes(), tty.isCanonical()));
            case "rows" -> tty.resize(new Window(window.columns(), number(word, rest)));
            case "cols", "columns" -> tty.resize(new Window(number(word, rest), window.rows()));
            case "echo", "-echo" -> tty.setModes(word.equals("echo"), tty.isCanonical());
            case "icanon", "-raw", "cooked", "-cbreak" -> tty.setModes(tty.echoes(), true);
            case "-icanon", "raw", "-cooked", "cbreak" -> tty.setModes(tty.echoes(), false);
            case "sane" -> tty.setModes(true, true);
            default -> restore(word, tty, context);
        }
    }

    private static void restore(String word, ControllingTty tty, Context context) {
        for (List<Boolean> modes : Lists.cartesianProduct(List.of(true, false), List.of(true, false))) {
            if (word.equals(saved(modes.get(0), modes.get(1)))) {
                tty.setModes(modes.get(0), modes.get(1));
                return;
            }
        }
        if (OTHERS.contains(word.startsWith("-") ? word.substring(1) : word)
                || word.equals("-F")
                || word.contains(":")) {
            throw new NotSimulatedException("the setting " + word + " is not simulated");
        }
        throw new BadInputException("invalid argument '" + word + "'"
                + (context.isApplet() ? "" : "\nTry 'stty --help' for more information."));
    }

    private static String saved(boolean echoes, boolean isCanonical) {
        return SAVED_START
                + Integer.toHexString(OTHER_LOCAL_MODES | (echoes ? ECHO : 0) | (isCanonical ? CANONICAL : 0))
                + SAVED_END;
    }

    private static int number(String setting, Iterator<String> rest) {
        if (!rest.hasNext()) {
            throw new BadInputException(
                    "missing argument to '" + setting + "'\nTry 'stty --help' for more information.");
        }
        String text = rest.next();
        return Optional.ofNullable(Ints.tryParse(text))
                .filter(value -> value >= 0)
                .orElseThrow(() -> new BadInputException("invalid integer argument: '" + text + "'"));
    }
}
