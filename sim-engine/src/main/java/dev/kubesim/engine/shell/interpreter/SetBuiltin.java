package dev.kubesim.engine.shell.interpreter;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Strings;
import dev.kubesim.engine.shell.process.Output;
import dev.kubesim.engine.shell.syntax.Dialect;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.shell.text.Quotes;
import dev.kubesim.engine.text.NotSimulatedException;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;

/** {@code set} and {@code shopt}. */
final class SetBuiltin implements Builtin {
    /** The names that the real shells take after {@code -o}, between spaces. */
    private static final String COMMON_NAMES =
            " allexport errexit ignoreeof monitor noclobber noexec noglob nolog notify nounset verbose vi xtrace ";

    private static final String BASH_NAMES = "braceexpand emacs errtrace functrace hashall histexpand history"
            + " interactive-comments keyword onecmd physical posix privileged ";

    private static final class UnknownName extends Options.UsageException {
        UnknownName(String message) {
            super(message);
        }
    }

    @Override
    public int run(Interpreter shell, BuiltinFrame call) {
        Output out = shell.context.stdout();
        if (call.arguments().isEmpty()) {
            shell.context.charge(15 * shell.state.variables.total());
            shell.state
                    .variables
                    .all()
                    .forEach((name, variable) ->
                            out.println(name + "=" + quoted(String.join(" ", variable.values()), shell)));
        } else if (call.arguments().equals(List.of("-o"))) {
            Arrays.stream(ShellOption.values())
                    .filter(option -> !option.isShopt)
                    .forEach(option -> print(option, shell));
        } else {
            Deque<String> words = new ArrayDeque<>(call.arguments());
            try {
                readOptions(words, shell.state, "");
            } catch (UnknownName e) {
                if (shell.dialect() != Dialect.ASH) {
                    throw e;
                }
                // It is the one error of this builtin that ash lives through.
                shell.complain("set", requireNonNull(e.getMessage()));
                return 1;
            }
            if (!words.isEmpty() || call.arguments().contains("--")) {
                shell.state.arguments = List.copyOf(words);
            }
        }
        return 0;
    }

    /** Takes the leading options and applies them. Those among the other letters are returned instead. */
    static String readOptions(Deque<String> words, ShellState state, String otherLetters) {
        StringBuilder others = new StringBuilder();
        while (!words.isEmpty()
                && (words.element().startsWith("-") || words.element().startsWith("+"))) {
            String word = words.remove();
            if (word.equals("--") || word.equals("-")) {
                break;
            }
            for (int index = 1; index < word.length(); index++) {
                char letter = word.charAt(index);
                if (otherLetters.indexOf(letter) >= 0) {
                    others.append(letter);
                    continue;
                }
                ShellOption option = letter == 'o' && !words.isEmpty()
                        ? named(words.remove(), state.dialect)
                        : lettered(letter, word, state.dialect);
                state.switchOption(option, word.startsWith("-"));
            }
        }
        return others.toString();
    }

    private static ShellOption named(String name, Dialect dialect) {
        boolean exists = name.equals("pipefail")
                ? dialect.has(Dialect.Feature.PIPEFAIL)
                : (COMMON_NAMES + dialect.choose(BASH_NAMES, "errtrace ", "emacs ")).contains(" " + name + " ");
        if (!exists) {
            throw new UnknownName(
                    dialect.isBash()
                            ? name + ": invalid option name"
                            : RealBuiltins.illegalOption("-o " + name, dialect));
        }
        return ShellOption.named(name, false)
                .orElseThrow(() -> new NotSimulatedException("the option " + name + " is not simulated"));
    }

    private static ShellOption lettered(char letter, String word, Dialect dialect) {
        if (dialect.choose("abefhkmnptuvxBCEHPTo-", "abefimnsuvxCEIo", "abefimnpsuvxCEIVo")
                        .indexOf(letter)
                < 0) {
            throw new Options.UsageException(RealBuiltins.illegalOption("-" + letter, dialect));
        }
        return ShellOption.lettered(letter)
                .orElseThrow(() -> new NotSimulatedException(
                        "the option " + (letter == '-' ? word : "-" + letter) + " is not simulated"));
    }

    private static String quoted(String value, Interpreter shell) {
        return shell.dialect().isBash() ? Quotes.singleIfNeeded(value) : Quotes.almquist(value);
    }

    static int shopt(Interpreter shell, BuiltinFrame call) {
        Options options = call.options("s u q");
        List<ShellOption> named = options.operands().isEmpty()
                ? Arrays.stream(ShellOption.values())
                        .filter(option -> option.isShopt)
                        .toList()
                : options.operands().stream()
                        .map(name -> ShellOption.named(name, true)
                                .orElseThrow(
                                        () -> new NotSimulatedException("the option " + name + " is not simulated")))
                        .toList();
        if (!options.operands().isEmpty() && (options.has("s") || options.has("u"))) {
            named.forEach(option -> shell.state.switchOption(option, options.has("s")));
            return 0;
        } else if (!options.has("q")) {
            named.forEach(option -> print(option, shell));
        }
        return options.operands().isEmpty() || named.stream().allMatch(shell.state::is) ? 0 : 1;
    }

    private static void print(ShellOption option, Interpreter shell) {
        shell.context
                .stdout()
                .println(Strings.padEnd(option.label(), 15, ' ') + (shell.state.is(option) ? "\ton" : "\toff"));
    }
}
