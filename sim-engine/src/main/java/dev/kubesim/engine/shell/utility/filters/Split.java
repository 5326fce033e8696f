package dev.kubesim.engine.shell.utility.filters;

import com.google.common.collect.Iterables;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.text.Numbers;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.shell.utility.Utility;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.engine.text.NotSimulatedException;
import java.util.List;

final class Split extends Utility {
    private static final int LETTERS = 26;

    Split() {
        super("split", "Cut a file into pieces", "b|bytes= l|lines=");
    }

    @Override
    protected Step run(Context context, Options options) {
        List<String> operands = options.operands(0, 2);
        Bytes content = readBytes(context, orStdin(operands).get(0));
        String amount = options.value("b").or(() -> options.value("l")).orElse("1000");
        long each = Numbers.size(amount);
        if (each == 0) {
            throw new Options.UsageException("invalid number: '" + amount + "'");
        }
        context.charge(5L * content.size());
        for (int start = 0, piece = 0; start < content.size(); piece++) {
            if (piece == LETTERS * (LETTERS - 1)) {
                throw new NotSimulatedException("more than " + piece + " pieces are not simulated");
            }
            int end = start;
            for (long taken = 0; taken < each && end < content.size(); end++) {
                taken += options.has("b") || content.at(end) == '\n' ? 1 : 0;
            }
            context.files()
                    .write(
                            Iterables.get(operands, 1, "x")
                                    + (char) ('a' + piece / LETTERS)
                                    + (char) ('a' + piece % LETTERS),
                            content.slice(start, end));
            start = end;
        }
        return Step.exit(0);
    }
}
