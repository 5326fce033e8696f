package dev.kubesim.engine.shell.syntax;

import java.util.EnumSet;
import java.util.Set;

/** The shells that the interpreter can be. What POSIX asks for is common to all, and the rest is a {@link Feature}. */
public enum Dialect {
    BASH(EnumSet.allOf(Feature.class)),
    /** BusyBox's, with its concessions to bash. */
    ASH(EnumSet.of(
            Feature.ANSI_C_QUOTES,
            Feature.C_ARITHMETIC,
            Feature.ECHO_OPTIONS,
            Feature.ERR_TRAP,
            Feature.FUNCTION_KEYWORD,
            Feature.PIPEFAIL,
            Feature.PROCESS_SUBSTITUTION,
            Feature.REDIRECT_BOTH,
            Feature.SUBSTRINGS)),
    /** Debian 13's {@code sh}. */
    DASH(EnumSet.of(Feature.PIPEFAIL)),
    /** That of Ubuntu 24.04, and of Debian up to 12. */
    OLDER_DASH(EnumSet.noneOf(Feature.class));

    public enum Feature {
        /** {@code $'\n'}. */
        ANSI_C_QUOTES,
        /** {@code (( ))}, {@code for (( ))} and {@code $[ ]}. */
        ARITHMETIC_COMMANDS,
        /** With {@code +=}. */
        ARRAYS,
        BRACE_EXPANSION,
        /** {@code ++}, {@code **}, commas, {@code 16#ff}, and variables that hold expressions. */
        C_ARITHMETIC,
        /** {@code ;&} and {@code ;;&}. */
        CASE_FALL_THROUGH,
        /** Without them, {@code echo} takes only {@code -n}, and always translates escapes. */
        ECHO_OPTIONS,
        ERR_TRAP,
        /** With any word as a function's name. */
        FUNCTION_KEYWORD,
        HERE_STRINGS,
        /** {@code [[}, {@code time}, {@code select} and {@code coproc}. */
        KEYWORDS,
        /** {@code ${!x}}, {@code ${x^^}}, {@code ${x@Q}}, {@code ${x/#a/b}}, {@code $"..."} and {@code $(<file)}. */
        MORE_EXPANSIONS,
        /** {@code |&}. */
        PIPE_BOTH,
        PIPEFAIL,
        PROCESS_SUBSTITUTION,
        /** {@code &>file} and {@code >&file}. */
        REDIRECT_BOTH,
        /** {@code ${x:1:2}} and {@code ${x/a/b}}. */
        SUBSTRINGS
    }

    @SuppressWarnings("ImmutableEnumChecker") // It is never changed.
    private final Set<Feature> features;

    Dialect(Set<Feature> features) {
        this.features = features;
    }

    public boolean has(Feature feature) {
        return features.contains(feature);
    }

    public boolean isBash() {
        return this == BASH;
    }

    public boolean isDash() {
        return this == DASH || this == OLDER_DASH;
    }

    /** The one that applies, such as the words of a message. */
    public <T> T choose(T bash, T ash, T dash) {
        return this == BASH ? bash : this == ASH ? ash : dash;
    }
}
