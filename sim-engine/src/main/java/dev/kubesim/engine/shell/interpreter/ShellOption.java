package dev.kubesim.engine.shell.interpreter;

import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/** What {@code set} and {@code shopt} switch. */
enum ShellOption {
    ALLEXPORT('a'),
    ERREXIT('e'),
    /** Accepted for scripts that start with {@code set -Eeuo}: here an ERR trap is always inherited by functions. */
    ERRTRACE('E'),
    HISTEXPAND('H'),
    NOCLOBBER('C'),
    NOEXEC('n'),
    NOGLOB('f'),
    NOUNSET('u'),
    PIPEFAIL(' '),
    XTRACE('x'),
    DOTGLOB,
    EXPAND_ALIASES,
    NULLGLOB;

    final char letter;
    final boolean isShopt;

    ShellOption(char letter) {
        this.letter = letter;
        this.isShopt = false;
    }

    ShellOption() {
        this.letter = ' ';
        this.isShopt = true;
    }

    String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    static Optional<ShellOption> named(String label, boolean isShopt) {
        return Arrays.stream(values())
                .filter(option -> option.isShopt == isShopt && option.label().equals(label))
                .findFirst();
    }

    static Optional<ShellOption> lettered(char letter) {
        return Arrays.stream(values())
                .filter(option -> option.letter == letter && letter != ' ')
                .findFirst();
    }
}
