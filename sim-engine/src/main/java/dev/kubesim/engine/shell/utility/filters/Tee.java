package dev.kubesim.engine.shell.utility.filters;

import dev.kubesim.engine.kernel.Stored;
import dev.kubesim.engine.shell.files.FileException;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.process.Wait;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.shell.utility.Utility;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Bytes;
import java.util.ArrayList;
import java.util.List;

final class Tee extends Utility {
    @Stored("tee")
    private record Opened(List<Integer> descriptors, Step.Exit outcome) {}

    Tee() {
        super("tee", "Copy standard input to files and to standard output", "a|append");
    }

    @Override
    protected Step run(Context context, Options options) {
        Opened opened = context.state(Opened.class).orElseGet(() -> {
            List<Integer> descriptors = new ArrayList<>(List.of(1));
            Step.Exit outcome = forEach(
                    context,
                    options.operands(),
                    "",
                    file -> descriptors.add(context.descriptors().openForWriting(file, options.has("a"))));
            return new Opened(descriptors, outcome);
        });
        Bytes bytes = context.stdin().read();
        for (int number : opened.descriptors()) {
            try {
                context.descriptors().output(number).write(bytes);
            } catch (FileException e) {
                if (number == 1
                        || opened.descriptors().size() != options.operands().size() + 1) {
                    throw e;
                }
                throw new BadInputException(
                        options.operands().get(opened.descriptors().indexOf(number) - 1) + ": "
                                + (context.isApplet() ? "I/O error" : e.reason().text()),
                        e);
            }
        }
        return context.stdin().isAtEnd() ? opened.outcome() : Step.await(Wait.input(), opened);
    }
}
