package dev.kubesim.engine.shell.utility.calculator;

import com.google.common.primitives.Ints;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.shell.utility.Utility;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.NotSimulatedException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** {@code bc} for expressions and variables, in BusyBox's words. */
public final class Bc extends Utility {
    private static final int LINE_LENGTH = 70;

    public Bc() {
        super(
                "bc",
                "Calculate with decimal numbers: expressions and variables, without loops or functions",
                "l|mathlib q|quiet");
    }

    @Override
    protected Step run(Context context, Options options) {
        if (context.descriptors().isKeyboard(0)) {
            throw new NotSimulatedException("its prompt is not simulated; give it its input through a pipe");
        }
        List<String> texts = new ArrayList<>();
        options.operands().forEach(file -> texts.add(readText(context, file)));
        texts.add(readText(context, "-"));
        int length = Optional.ofNullable(context.environment().get("BC_LINE_LENGTH"))
                .map(Ints::tryParse)
                .orElse(LINE_LENGTH);
        try {
            new Calculation(String.join("\n", texts), options.has("l"), context)
                    .run(number -> context.stdout().println(length > 2 ? folded(number, length - 2) : number));
        } catch (BadInputException e) {
            if (context.isApplet() || context.isInTerminal() || e instanceof NotSimulatedException) {
                throw e;
            }
            throw new NotSimulatedException("how GNU's goes on after an error is not simulated: " + e.getMessage());
        }
        return Step.exit(0);
    }

    private static String folded(String number, int width) {
        StringBuilder lines = new StringBuilder();
        for (int index = 0; index < number.length(); index++) {
            lines.append(index > 0 && index % width == 0 ? "\\\n" : "").append(number.charAt(index));
        }
        return lines.toString();
    }
}
