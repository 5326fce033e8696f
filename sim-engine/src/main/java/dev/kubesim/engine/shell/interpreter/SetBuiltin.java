package dev.kubesim.engine.shell.interpreter;

import com.google.common.base.Strings;
import dev.kubesim.engine.shell.process.Output;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.shell.text.Quotes;
import dev.kubesim.engine.text.BadInputException;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;

/** {@code set} and {@code shopt}. */
final class SetBuiltin implements Builtin {
    @Override
    public int run(Interpreter shell, BuiltinFrame call) {
        Output out = shell.context.stdout();
        if (call.arguments().isEmpty()) {
            shell.context.charge(15 * shell.state.variables.total());
            shell.state
                    .variables
                    .all()
                    .forEach((name, variable) ->
                            out.println(name + "=" + Quotes.singleIfNeeded(String.join(" ", variable.values()))));
        } else if (call.arguments().equals(List.of("-o"))) {
            Arrays.stream(ShellOption.values())
                    .filter(option -> !option.isShopt)
                    .forEach(option -> print(option, shell));
        } else {
            Deque<String> words = new ArrayDeque<>(call.arguments());
            readOptions(words, shell.state, "");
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
                String name = letter == 'o' && !words.isEmpty() ? words.remove() : letter == '-' ? word : "-" + letter;
                ShellOption option = (letter == 'o' ? ShellOption.named(name, false) : ShellOption.lettered(letter))
                        .orElseThrow(() -> new Options.UsageException(name + ": invalid or unsupported option"));
                state.switchOption(option, word.startsWith("-"));
            }
        }
        return others.toString();
    }

    static int shopt(Interpreter shell, BuiltinFrame call) {
        Options options = call.options("s u q");
        List<ShellOption> named = options.operands().isEmpty()
                ? Arrays.stream(ShellOption.values())
                        .filter(option -> option.isShopt)
                        .toList()
                : options.operands().stream()
                        .map(name -> ShellOption.named(name, true)
                                .orElseThrow(() ->
                                        new BadInputException(name + ": invalid or unsupported shell option name")))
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
