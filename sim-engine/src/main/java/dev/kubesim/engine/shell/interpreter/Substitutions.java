package dev.kubesim.engine.shell.interpreter;

import com.google.common.base.CharMatcher;
import dev.kubesim.engine.shell.process.Descriptors;
import dev.kubesim.engine.shell.process.Launch;
import dev.kubesim.engine.shell.process.ProcessId;
import dev.kubesim.engine.shell.process.Signal;
import dev.kubesim.engine.shell.process.Text;
import dev.kubesim.engine.shell.process.Wait;
import dev.kubesim.engine.shell.syntax.Command;
import dev.kubesim.engine.shell.syntax.Dialect.Feature;
import dev.kubesim.engine.shell.syntax.Redirect;
import dev.kubesim.engine.shell.syntax.Word;
import dev.kubesim.engine.text.Bytes;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The command and process substitutions of the instruction in hand, which is repeated until all have their results. */
final class Substitutions {
    private static final int FIRST_DESCRIPTOR = 63;

    private final List<String> results = new ArrayList<>();
    private final List<Integer> descriptors = new ArrayList<>();
    private @Nullable ProcessId running;
    private @Nullable Integer lastExitCode;
    private transient int next;

    boolean areUnderWay() {
        return running != null || !results.isEmpty();
    }

    void rewind() {
        next = 0;
    }

    /** Forgets everything, and returns the descriptors that must be closed when the command ends. */
    List<Integer> finish() {
        List<Integer> opened = List.copyOf(descriptors);
        results.clear();
        descriptors.clear();
        running = null;
        lastExitCode = null;
        return opened;
    }

    /** The instruction will not be taken up again. */
    void abandon(Interpreter shell) {
        Optional.ofNullable(running).ifPresent(shell.context.children()::disown);
        finish().forEach(shell.context.descriptors()::close);
    }

    /** What a command of assignments alone exits with. */
    int exitCode() {
        return lastExitCode == null ? 0 : lastExitCode;
    }

    String output(Interpreter shell, Command body) {
        if (next == results.size()) {
            results.add(CharMatcher.is('\n').trimTrailingFrom(run(shell, body)).replace("\0", ""));
        }
        return results.get(next++);
    }

    String file(Interpreter shell, Word.ProcessSubstitution substitution) {
        if (next == results.size()) {
            Descriptors table = shell.context.descriptors();
            int number = FIRST_DESCRIPTOR;
            while (table.isOpen(number) && number > 2) {
                number--;
            }
            Descriptors.Ends pipe = table.openPipe();
            int theirs = substitution.isInput() ? pipe.writer() : pipe.reader();
            shell.context
                    .children()
                    .disown(shell.context
                            .children()
                            .spawn(shell.launchOf(shell.subshell(substitution.body()))
                                    .withDescriptor(substitution.isInput() ? 1 : 0, theirs)));
            table.close(theirs);
            table.move(substitution.isInput() ? pipe.reader() : pipe.writer(), number);
            descriptors.add(number);
            results.add("/dev/fd/" + number);
        }
        return results.get(next++);
    }

    /** The descriptor of a connection, as a path, or else the report of why there is none. */
    String socket(Interpreter shell, String path) {
        if (next == results.size()) {
            SocketOpening opening = SocketOpening.begin(path, shell.context);
            descriptors.addAll(List.of(opening.socket(), opening.report()));
            results.add("/dev/fd/" + opening.socket());
        }
        if (++next == results.size()) {
            results.add(
                    new SocketOpening(descriptors.get(descriptors.size() - 2), descriptors.get(descriptors.size() - 1))
                            .await(shell));
        }
        String report = results.get(next++);
        return report.isEmpty() ? results.get(next - 2) : report;
    }

    private String run(Interpreter shell, Command body) {
        if (running == null) {
            Execution child = shell.subshell(shell.has(Feature.MORE_EXPANSIONS) ? asCat(body) : body);
            if (!shell.dialect().isDash()) {
                child.state.options.remove(ShellOption.ERREXIT);
            }
            Launch launch = shell.launchOf(child).capturingOutput();
            // It is no job, so nothing could continue it.
            running = shell.context.children().spawn(shell.controlsJobs() ? launch.ignoring(Signal.TSTP) : launch);
        }
        ProcessId child = running;
        if (shell.context.children().isRunning(child)) {
            throw shell.suspend(Wait.child(child));
        }
        running = null;
        Bytes output = shell.context.children().takeOutput(child);
        lastExitCode = shell.context.children().takeExitCode(child).orElseThrow();
        return Text.decode(output, shell.context);
    }

    /** {@code $(< file)} is the file's content. */
    private static Command asCat(Command body) {
        if (Command.bare(body) instanceof Command.Simple simple
                && simple.words().isEmpty()
                && simple.assignments().isEmpty()
                && simple.redirects().stream().allMatch(redirect -> redirect.type() == Redirect.Type.READ)) {
            return new Command.Simple(
                    List.of(),
                    List.of(new Word(List.of(new Word.Literal("cat", true)))),
                    simple.redirects(),
                    simple.line());
        }
        return body;
    }
}
