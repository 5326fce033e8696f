package dev.kubesim.engine.program.kustomize;

import dev.kubesim.engine.kubectl.cli.Arguments;
import dev.kubesim.engine.kubectl.cli.Flag;
import dev.kubesim.engine.shell.interpreter.FileNames;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.NotSimulatedException;
import dev.kubesim.engine.text.Timestamps;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * One command of kustomize.
 *
 * @param name all its words, such as "edit set image"
 */
record Subcommand(String name, String synopsis, String summary, Consumer<Call> action, List<Flag> flags) {
    Subcommand(String name, String synopsis, String summary, Consumer<Call> action, Flag... flags) {
        this(name, synopsis, summary, action, List.of(flags));
    }

    record Call(Context context, Arguments arguments) {
        List<String> operands() {
            return arguments.operands();
        }

        List<String> someOperands(String refusal) {
            require(!operands().isEmpty(), refusal);
            return operands();
        }

        String oneOperand(String refusal) {
            require(operands().size() == 1, refusal);
            return operands().get(0);
        }

        KustomizationFile file() {
            return KustomizationFile.open(context);
        }

        /** The paths that exist. */
        List<String> glob(String pattern) {
            return FileNames.matching(pattern, true, context);
        }

        /** As Go's package log does. */
        void log(String message) {
            String time = Timestamps.format(context.now());
            context.stderr()
                    .println(time.substring(0, 10).replace('-', '/') + " " + time.substring(11, 19) + " " + message);
        }
    }

    static void require(boolean condition, String refusal) {
        if (!condition) {
            throw new BadInputException(refusal);
        }
    }

    /** Puts what was being done before the cause of a failure. */
    static <T> T during(String doing, Supplier<T> action) {
        try {
            return action.get();
        } catch (NotSimulatedException e) {
            throw e;
        } catch (BadInputException e) {
            throw new BadInputException(doing + ": " + e.getMessage(), e);
        }
    }
}
