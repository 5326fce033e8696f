package dev.kubesim.engine.shell.utility.sed;

import dev.kubesim.engine.shell.text.Regex;
import org.jspecify.annotations.Nullable;

/** One command of a sed script. */
final class Instruction {
    sealed interface Address {}

    /** A line, or with a stride every so many lines from it. */
    record Line(long number, long stride) implements Address {}

    record Last() implements Address {}

    /** Without a pattern, the one that was last used. */
    record Matching(@Nullable Regex pattern) implements Address {}

    /** As the end of a range: that many lines after its start. */
    record Following(long count) implements Address {}

    @Nullable
    Address first;

    @Nullable
    Address last;

    boolean isNegated;
    char letter;

    /** The text of a, i and c, a label, a file's name, a replacement, or the characters that y replaces. */
    String text = "";

    /** What y puts in their place. */
    String targets = "";

    @Nullable
    Regex pattern;

    boolean isGlobal;
    boolean prints;

    /** Which match s replaces, what q exits with, or where a branch or a block that is not entered goes on. */
    int number;
}
