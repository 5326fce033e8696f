package dev.kubesim.engine.shell.interpreter;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSet;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.YamlText;
import dev.kubesim.engine.shell.syntax.Dialect;
import java.util.List;
import java.util.Optional;

/** Which builtins each real shell has, and their options. What they have and we lack gets a notice. */
final class RealBuiltins {
    /** Options as for getopt, after a "-". A "*" reads its own arguments, and a "." is a builtin that the shell lacks. */
    private static final String TABLE = """
            name       bash                   ash               dash
            .          -                      -                 -
            :          *                      *                 *
            [          *                      *                 *
            [[         .                      *                 .
            alias      -p                     *                 *
            bg         *                      *                 *
            bind       *                      .                 .
            break      *                      *                 *
            builtin    *                      .                 .
            caller     *                      .                 .
            cd         -LPe@                  -LP               -LP
            command    -pvV                   -pvV              -pvV
            compgen    *                      .                 .
            complete   *                      .                 .
            continue   *                      *                 *
            declare    -aAfFgiIlnprtux        .                 .
            dirs       -clpv                  .                 .
            disown     -ahr                   .                 .
            echo       *                      *                 *
            enable     *                      .                 .
            eval       *                      *                 *
            exec       -cla:                  -a:               *
            exit       *                      *                 *
            export     -fnp                   -np               -p
            false      *                      *                 *
            fc         *                      .                 .
            fg         *                      *                 *
            getopts    *                      *                 *
            hash       -dlp:rt                -r                -r
            history    *                      *                 .
            help       .                      *                 .
            jobs       -lnprsx                -lp               -lp
            kill       *                      *                 *
            let        *                      *                 .
            local      -aAfFgiIlnprtux        *                 *
            logout     *                      .                 .
            mapfile    -c:C:d:n:O:s:tu:       .                 .
            popd       -n                     .                 .
            printf     -v:                    *                 -
            pushd      -n                     .                 .
            pwd        -LP                    -LP               -LP
            read       -a:d:ei:n:N:p:rst:u:   -d:n:p:rst:u:     -p:r
            readarray  -c:C:d:n:O:s:tu:       .                 .
            readonly   -aAfp                  -np               -p
            return     *                      *                 *
            set        *                      *                 *
            shift      *                      *                 *
            shopt      -opqsu                 .                 .
            source     -                      -                 .
            test       *                      *                 *
            times      *                      *                 *
            trap       -lp                    -                 -
            true       *                      *                 *
            type       -afptP                 *                 *
            typeset    -aAfFgiIlnprtux        .                 .
            ulimit     *                      *                 *
            umask      -pS                    -S                -S
            unalias    -a                     -a                -a
            unset      -fnv                   -fv               -fv
            wait       -fnp:                  -n                -
            """;

    private static final ImmutableMap<String, List<String>> ROWS = TABLE.lines()
            .skip(1)
            .map(line -> Splitter.on(' ').omitEmptyStrings().splitToList(line))
            .collect(ImmutableMap.toImmutableMap(row -> row.get(0), row -> row));

    private static final JsonObject BASH_USAGE = YamlText.resource(RealBuiltins.class, "bash-usage.yaml");

    /** POSIX's special builtins, whose errors end any shell but bash. */
    private static final ImmutableSet<String> SPECIAL = ImmutableSet.of(
            ".",
            ":",
            "break",
            "continue",
            "eval",
            "exec",
            "exit",
            "export",
            "local",
            "readonly",
            "return",
            "set",
            "shift",
            "source",
            "times",
            "trap",
            "unset");

    private RealBuiltins() {}

    static boolean exists(String name, Dialect dialect) {
        return !cell(name, dialect).equals(".");
    }

    static boolean isSpecial(String name, Dialect dialect) {
        return !dialect.isBash() && SPECIAL.contains(name);
    }

    /** The real builtin's complaint about the first option that it lacks. */
    static Optional<String> refusal(String name, List<String> arguments, Dialect dialect) {
        String letters = cell(name, dialect);
        for (int index = 0; !letters.equals("*") && index < arguments.size(); index++) {
            String word = arguments.get(index);
            if (!word.startsWith("-") || word.equals("-") || word.equals("--")) {
                break;
            }
            for (int at = 1; at < word.length(); at++) {
                char letter = word.charAt(at);
                if (letter == ':' || letters.indexOf(letter, 1) < 0) {
                    return Optional.of(illegalOption("-" + letter, dialect)
                            + (dialect.isBash() && BASH_USAGE.has(name)
                                    ? "\n" + name + ": usage: " + BASH_USAGE.string(name)
                                    : ""));
                } else if (letters.contains(letter + ":")) {
                    index += at == word.length() - 1 ? 1 : 0;
                    break;
                }
            }
        }
        return Optional.empty();
    }

    static String illegalOption(String option, Dialect dialect) {
        return dialect.choose(option + ": invalid option", "illegal option " + option, "Illegal option " + option);
    }

    private static String cell(String name, Dialect dialect) {
        List<String> row = ROWS.get(name);
        return row == null ? "." : row.get(dialect.choose(1, 2, 3));
    }
}
