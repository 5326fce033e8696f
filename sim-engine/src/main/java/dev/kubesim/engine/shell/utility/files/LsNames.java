package dev.kubesim.engine.shell.utility.files;

import com.google.common.base.CharMatcher;
import com.google.common.base.Strings;
import dev.kubesim.engine.shell.files.Inode;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.shell.utility.Colors;

/** How one run of {@code ls} quotes and colours names. GNU's colours are those that it has without LS_COLORS. */
final class LsNames {
    private static final int SET_USER = 04000;
    private static final int SET_GROUP = 02000;
    private static final int STICKY = 01000;
    private static final CharMatcher SPECIAL =
            CharMatcher.anyOf(" !\"$&'()*;<=>?[\\^`|").or(CharMatcher.javaIsoControl());

    /** @param width without its escape sequences */
    record Shown(String text, int width) {
        Shown after(String prefix) {
            return new Shown(prefix + text, prefix.length() + width);
        }
    }

    private final boolean isApplet;
    private final boolean quotes;
    private final boolean isColored;
    private boolean hasBegun;

    LsNames(Context context, Options options) {
        isApplet = context.isApplet();
        quotes = !isApplet && context.screen().isPresent();
        isColored = (isApplet && !options.has("color"))
                ? context.screen().isPresent()
                        && !"none".equals(context.environment().get("LS_COLORS"))
                : Colors.areOn(context, options, "always").orElseThrow();
    }

    boolean isQuoted(String name) {
        return quotes && (SPECIAL.matchesAnyOf(name) || name.startsWith("#") || name.startsWith("~"));
    }

    /** @param leavesRoom whether a name without quotes is set in by one, to line up with those that have them */
    Shown show(String name, Inode inode, String mark, boolean leavesRoom) {
        String indent = leavesRoom && !isQuoted(name) ? " " : "";
        String written = isQuoted(name) ? quote(name) : name;
        String color = !isColored ? "" : isApplet ? busyBoxColor(inode) : color(inode);
        String text = color.isEmpty() ? written : "\033[" + color + "m" + written + (isApplet ? "\033[m" : "\033[0m");
        return new Shown(
                indent + text + mark, indent.length() + written.codePointCount(0, written.length()) + mark.length());
    }

    /** GNU's resets the colours before the first that it uses. Give it all that is printed, in order. */
    String begin(String text) {
        int first = hasBegun || isApplet || !isColored ? -1 : text.indexOf('\033');
        hasBegun |= first >= 0;
        return first < 0 ? text : text.substring(0, first) + "\033[0m" + text.substring(first);
    }

    private static String quote(String name) {
        if (name.contains("'")
                && CharMatcher.anyOf("!\"$\\`").or(CharMatcher.javaIsoControl()).matchesNoneOf(name)) {
            return "\"" + name + "\"";
        }
        StringBuilder out = new StringBuilder("'");
        name.chars()
                .forEach(c -> out.append(
                        c == '\''
                                ? "'\\''"
                                : Character.isISOControl(c) ? "'$'" + escape(c) + "''" : String.valueOf((char) c)));
        return out.append('\'').toString();
    }

    private static String escape(int control) {
        int known = "\007\b\t\n\013\f\r".indexOf(control);
        return "\\"
                + (known >= 0
                        ? "abtnvfr".substring(known, known + 1)
                        : Strings.padStart(Integer.toOctalString(control), 3, '0'));
    }

    private static String color(Inode inode) {
        boolean isOpen = (inode.mode() & Inode.WRITE) != 0;
        boolean isSticky = (inode.mode() & STICKY) != 0;
        return switch (inode.type()) {
            case DIRECTORY -> isSticky ? (isOpen ? "30;42" : "37;44") : isOpen ? "34;42" : "01;34";
            case SYMLINK -> "01;36";
            case DEVICE -> "01;33";
            default ->
                (inode.mode() & SET_USER) != 0
                        ? "37;41"
                        : (inode.mode() & SET_GROUP) != 0 ? "30;43" : (inode.mode() & 0111) != 0 ? "01;32" : "";
        };
    }

    private static String busyBoxColor(Inode inode) {
        return switch (inode.type()) {
            case DIRECTORY -> "1;34";
            case SYMLINK -> "1;36";
            case DEVICE -> "1;35";
            default -> (inode.mode() & 0111) != 0 ? "1;32" : "0;0";
        };
    }
}
