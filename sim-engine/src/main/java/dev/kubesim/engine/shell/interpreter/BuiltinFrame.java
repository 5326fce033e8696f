package dev.kubesim.engine.shell.interpreter;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonTypeName;
import dev.kubesim.engine.shell.files.FileException;
import dev.kubesim.engine.shell.process.ControllingTty;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.NotSimulatedException;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** One call of a builtin, and the little that it remembers while it waits. */
@JsonTypeName("builtin")
final class BuiltinFrame implements Frame {
    private List<String> words = List.of();
    final SortedMap<String, Assigner.ArrayValue> arrays = new TreeMap<>();
    boolean isRedirected;

    /** Negative until the first time it waits. */
    long startMillis = -1;

    String partialInput = "";

    /** The file that it has opened, or -1. */
    int descriptor = -1;

    static BuiltinFrame of(List<String> words, Map<String, Assigner.ArrayValue> arrays, boolean isRedirected) {
        BuiltinFrame frame = new BuiltinFrame();
        frame.words = List.copyOf(words);
        frame.arrays.putAll(arrays);
        frame.isRedirected = isRedirected;
        return frame;
    }

    String name() {
        return words.get(0);
    }

    List<String> arguments() {
        return words.subList(1, words.size());
    }

    Options options(String specification) {
        try {
            return new Options("+" + specification, arguments());
        } catch (Options.UnknownOptionException e) {
            throw new NotSimulatedException("the option " + e.spelling() + " is not simulated");
        }
    }

    @Override
    public void step(Interpreter shell) {
        int status;
        shell.context.charge(
                words.stream().mapToLong(word -> 100 + 5L * word.length()).sum());
        try {
            RealBuiltins.refusal(name(), arguments(), shell.dialect()).ifPresent(message -> {
                throw new Options.UsageException(message);
            });
            status = Builtins.get(name()).run(shell, this);
            shell.context.descriptors().flush();
            shell.context.tty().ifPresent(ControllingTty::passEndOfInput);
        } catch (ShellException e) {
            throw e;
        } catch (NotSimulatedException e) {
            shell.context.notice(name() + ": " + e.getMessage());
            status = 2;
        } catch (BadInputException e) {
            shell.complain(name(), requireNonNull(e.getMessage()));
            boolean isOfWrite =
                    e instanceof FileException failure && failure.path().equals(FileException.OF_WRITE);
            status = e instanceof Options.UsageException || (!shell.dialect().isBash() && !isOfWrite) ? 2 : 1;
            if (RealBuiltins.isSpecial(name(), shell.dialect())) {
                shell.abort(status);
                return;
            }
        }
        if (status != Builtin.HANDED_OVER) {
            shell.finish(status);
        }
    }
}
