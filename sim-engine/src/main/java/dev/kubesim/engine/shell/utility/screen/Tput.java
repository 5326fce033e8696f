package dev.kubesim.engine.shell.utility.screen;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableMap;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.ControllingTty;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.process.Window;
import dev.kubesim.engine.shell.text.Numbers;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.shell.utility.Utility;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.NotSimulatedException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;

/** The everyday capabilities of xterm and xterm-256color. */
final class Tput extends Utility {
    private static final int PLAIN_COLORS = 8;

    /** "^" stands for the escape character. */
    private static final ImmutableMap<String, String> STRINGS =
            ImmutableMap.copyOf(Splitter.on(CharMatcher.whitespace())
                    .omitEmptyStrings()
                    .withKeyValueSeparator('=')
                    .split("""
            blink=^[5m bold=^[1m civis=^[?25l clear=^[H^[2J^[3J cnorm=^[?12l^[?25h cuf1=^[C cuu1=^[A dim=^[2m ed=^[J el=^[K el1=^[1K
            home=^[H op=^[39;49m rc=^8 rev=^[7m ritm=^[23m rmcup=^[?1049l^[23;0;0t rmso=^[27m rmul=^[24m sc=^7 sgr0=^(B^[m sitm=^[3m
            smcup=^[?1049h^[22;0;0t smso=^[7m smul=^[4m bel=\007 cub1=\b
            """));

    private static final ImmutableMap<String, String> MOVES =
            ImmutableMap.of("cuu", "A", "cud", "B", "cuf", "C", "cub", "D");

    Tput() {
        super("tput", "Print the terminal's size (cols, lines) or one of its control sequences", "T=");
    }

    @Override
    protected int troubleExitCode() {
        return 2;
    }

    @Override
    protected Step run(Context context, Options options) {
        String type = options.value("T").orElse(context.environment().getOrDefault("TERM", ""));
        if (type.isEmpty()) {
            throw new BadInputException("No value for $TERM and no -T specified");
        } else if (!List.of("xterm", "xterm-256color").contains(type)) {
            throw new NotSimulatedException(
                    "the terminal type " + type + " is not simulated; xterm and xterm-256color are");
        }
        Deque<String> words = new ArrayDeque<>(options.operands(1));
        while (!words.isEmpty()) {
            context.stdout()
                    .print(capability(words.remove(), words, type.endsWith("256color"), context)
                            .replace('^', '\033'));
        }
        return Step.exit(0);
    }

    private static String capability(String name, Deque<String> parameters, boolean hasManyColors, Context context) {
        Window window = context.tty().flatMap(ControllingTty::window).orElse(Window.USUAL);
        return switch (name) {
            case "cols" -> side("COLUMNS", window.columns(), context);
            case "lines" -> side("LINES", window.rows(), context);
            case "colors" -> (hasManyColors ? 256 : PLAIN_COLORS) + "\n";
            case "setaf" -> color(3, number(parameters), hasManyColors);
            case "setab" -> color(4, number(parameters), hasManyColors);
            case "cup" -> "^[" + (number(parameters) + 1) + ";" + (number(parameters) + 1) + "H";
            case "hpa" -> "^[" + (number(parameters) + 1) + "G";
            case "cuu", "cud", "cuf", "cub" -> "^[" + number(parameters) + MOVES.get(name);
            case "cr" -> "\r";
            case "cud1" -> "\n";
            case "reset" -> Reset.SEQUENCE;
            default ->
                Optional.ofNullable(STRINGS.get(name))
                        .orElseThrow(() -> new NotSimulatedException("the capability '" + name + "' is not simulated"));
        };
    }

    private static String side(String variable, int ofWindow, Context context) {
        return Numbers.integer(context.environment().getOrDefault(variable, "")).orElse(ofWindow) + "\n";
    }

    /** @param layer 3 for the text, 4 for what is behind it */
    private static String color(int layer, long color, boolean hasManyColors) {
        if (color < PLAIN_COLORS || !hasManyColors) {
            return "^[" + layer + color + "m";
        }
        return "^["
                + (color < 2 * PLAIN_COLORS
                        ? (layer + 6) + Long.toString(color - PLAIN_COLORS)
                        : layer + "8;5;" + color)
                + "m";
    }

    private static long number(Deque<String> parameters) {
        return parameters.isEmpty() ? 0 : Numbers.integer(parameters.remove()).orElse(0);
    }
}
