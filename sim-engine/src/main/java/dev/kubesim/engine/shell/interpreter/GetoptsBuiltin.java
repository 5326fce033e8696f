package dev.kubesim.engine.shell.interpreter;

import dev.kubesim.engine.shell.text.Numbers;
import java.util.List;

/** {@code getopts}. */
final class GetoptsBuiltin implements Builtin {
    @Override
    public int run(Interpreter shell, BuiltinFrame call) {
        List<String> operands = call.options("").operands(2);
        String letters = operands.get(0);
        List<String> words = operands.size() > 2 ? operands.subList(2, operands.size()) : shell.state.arguments;
        Variables variables = shell.state.variables;
        int index = (int) Math.max(
                0,
                Math.min(
                        words.size(),
                        Numbers.integer(variables.value("OPTIND", "1")).orElse(1) - 1));
        String word = index < words.size() ? words.get(index) : "";
        shell.context.charge(word.length());
        if (!word.startsWith("-") || word.equals("-") || word.equals("--")) {
            variables.set("OPTIND", Integer.toString(index + (word.equals("--") ? 2 : 1)));
            shell.assigner().assign(operands.get(1), "?");
            return 1;
        }
        int offset = Math.min(shell.execution.optionOffset + 1, word.length() - 1);
        String letter = word.substring(offset, offset + 1);
        String rest = word.substring(offset + 1);
        boolean isKnown = !letter.equals(":") && letters.contains(letter);
        boolean takesValue = isKnown && letters.contains(letter + ":");
        boolean endsWord = takesValue || rest.isEmpty();
        index += endsWord ? 1 : 0;
        shell.execution.optionOffset = endsWord ? 0 : offset;
        variables.put("OPTARG", Variable.UNSET);
        String result = letter;
        if (!isKnown || (takesValue && rest.isEmpty() && index == words.size())) {
            result = isKnown && letters.startsWith(":") ? ":" : "?";
            if (letters.startsWith(":")) {
                variables.set("OPTARG", letter);
            } else if (!shell.dialect().isBash()) {
                shell.say(isKnown ? "No arg for -" + letter + " option" : "Illegal option -" + letter);
            } else {
                shell.complain((isKnown ? "option requires an argument -- " : "illegal option -- ") + letter);
            }
        } else if (takesValue) {
            variables.set("OPTARG", rest.isEmpty() ? words.get(index++) : rest);
        }
        variables.set("OPTIND", Integer.toString(index + 1));
        shell.assigner().assign(operands.get(1), result);
        return 0;
    }
}
