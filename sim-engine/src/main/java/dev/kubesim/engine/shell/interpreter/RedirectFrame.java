package dev.kubesim.engine.shell.interpreter;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonTypeName;
import com.google.common.primitives.Ints;
import dev.kubesim.engine.shell.files.FileException;
import dev.kubesim.engine.shell.files.Inode;
import dev.kubesim.engine.shell.process.Descriptors;
import dev.kubesim.engine.shell.process.Text;
import dev.kubesim.engine.shell.syntax.Dialect;
import dev.kubesim.engine.shell.syntax.Redirect;
import dev.kubesim.engine.shell.syntax.Word;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.NotSimulatedException;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/** Holds redirections in force, and remembers the descriptors that they replaced. */
@JsonTypeName("redirect")
final class RedirectFrame implements Frame {
    private static final int WAS_CLOSED = -1;
    private static final int MAX_DESCRIPTOR = 255;

    /**
     * A redirection whose word has been expanded.
     *
     * @param socket for bash's /dev/tcp, what {@link Substitutions#socket} gave; otherwise ""
     */
    record Expanded(int descriptor, Redirect.Type type, String target, String socket) {}

    private final SortedMap<Integer, Integer> saved = new TreeMap<>();

    static List<Expanded> expand(List<Redirect> redirects, Expander expander, Interpreter shell) {
        List<Expanded> expanded = new ArrayList<>();
        for (Redirect redirect : redirects) {
            Word word = redirect.target().word();
            boolean isText =
                    redirect.type() == Redirect.Type.HERE_DOCUMENT || redirect.type() == Redirect.Type.HERE_STRING;
            List<String> fields =
                    isText || !expander.splitsTargets() ? List.of(expander.text(word)) : expander.fields(List.of(word));
            if (fields.size() != 1) {
                throw new BadInputException("ambiguous redirect");
            }
            boolean connects = !isText && shell.dialect().isBash() && SocketOpening.isNamedBy(fields.get(0));
            expanded.add(new Expanded(
                    redirect.descriptor(),
                    redirect.type(),
                    fields.get(0),
                    connects ? shell.execution.substitutions.socket(shell, fields.get(0)) : ""));
        }
        return expanded;
    }

    /** A frame that closes these descriptors when it ends. */
    static RedirectFrame closing(List<Integer> descriptors) {
        RedirectFrame frame = new RedirectFrame();
        descriptors.forEach(number -> frame.saved.put(number, WAS_CLOSED));
        return frame;
    }

    /** Pushes a frame with the redirections in force. If one fails, says so, fails the command and returns false. */
    static boolean enter(List<Expanded> redirects, Interpreter shell) {
        if (redirects.isEmpty()) {
            return true;
        }
        RedirectFrame frame = new RedirectFrame();
        shell.push(frame);
        for (Expanded redirect : redirects) {
            try {
                frame.apply(redirect, shell);
            } catch (NotSimulatedException e) {
                shell.context.notice(requireNonNull(e.getMessage()));
                shell.finish(1);
                return false;
            } catch (BadInputException e) {
                shell.complain(
                        e instanceof FileException failure
                                ? describe(failure, redirect, shell)
                                : requireNonNull(e.getMessage()));
                shell.finish(shell.dialect().isDash() ? 2 : 1);
                return false;
            }
        }
        return true;
    }

    private static String describe(FileException failure, Expanded redirect, Interpreter shell) {
        if (failure.reason() == FileException.Reason.BAD_DESCRIPTOR && shell.dialect() == Dialect.ASH) {
            return "dup2(" + redirect.target() + "," + redirect.descriptor() + "): "
                    + failure.reason().text();
        } else if (failure.reason() == FileException.Reason.BAD_DESCRIPTOR
                || shell.dialect().isBash()) {
            return requireNonNull(failure.getMessage());
        }
        String verb = redirect.type() == Redirect.Type.READ ? "open" : "create";
        return Complaints.cannot(verb, redirect.target(), failure.reason(), shell.dialect());
    }

    @Override
    public void step(Interpreter shell) {
        shell.pop();
    }

    @Override
    public void leave(Interpreter shell) {
        Descriptors table = shell.context.descriptors();
        saved.forEach((number, copy) -> {
            if (copy == WAS_CLOSED) {
                table.close(number);
            } else {
                table.move(copy, number);
            }
        });
    }

    @Override
    public boolean isSpent() {
        return true;
    }

    /** As {@code exec} does. */
    void makePermanent(Descriptors table) {
        saved.values().forEach(table::close);
        saved.clear();
    }

    private void apply(Expanded redirect, Interpreter shell) {
        Descriptors table = shell.context.descriptors();
        String target = redirect.target();
        int number = redirect.descriptor();
        if (shell.dialect().isBash() && isDatagramSocket(redirect)) {
            throw new NotSimulatedException("bash's /dev/udp is not simulated");
        }
        remember(number, table);
        if (!redirect.socket().isEmpty()) {
            connect(redirect, shell);
            return;
        }
        switch (redirect.type()) {
            case READ -> table.move(table.openForReading(target), number);
            case HERE_DOCUMENT -> table.move(table.openContent(Text.encode(target, shell.context)), number);
            case READ_WRITE ->
                throw new NotSimulatedException("the redirection <> is not simulated, but for bash's /dev/tcp");
            case HERE_STRING -> table.move(table.openContent(Text.encode(target + "\n", shell.context)), number);
            case WRITE -> {
                if (shell.state.is(ShellOption.NOCLOBBER)
                        && shell.context
                                .files()
                                .find(target)
                                .filter(Inode::isRegular)
                                .isPresent()) {
                    throw shell.dialect().isBash()
                            ? new BadInputException(target + ": cannot overwrite existing file")
                            : new FileException(target, FileException.Reason.EXISTS);
                }
                table.move(table.openForWriting(target, false), number);
            }
            case OVERWRITE, APPEND ->
                table.move(table.openForWriting(target, redirect.type() == Redirect.Type.APPEND), number);
            case WRITE_BOTH, APPEND_BOTH -> writeBoth(target, redirect.type() == Redirect.Type.APPEND_BOTH, table);
            case DUPLICATE -> duplicate(number, target, table);
        }
    }

    private void connect(Expanded redirect, Interpreter shell) {
        Integer socket = Ints.tryParse(redirect.socket().replace("/dev/fd/", ""));
        if (socket == null) {
            throw SocketOpening.failure(redirect.target(), redirect.socket(), shell);
        }
        shell.context.descriptors().move(socket, redirect.descriptor());
        if (redirect.type() == Redirect.Type.WRITE_BOTH || redirect.type() == Redirect.Type.APPEND_BOTH) {
            remember(2, shell.context.descriptors());
            shell.context.descriptors().copy(1, 2);
        }
    }

    private static boolean isDatagramSocket(Expanded redirect) {
        return redirect.type() != Redirect.Type.HERE_DOCUMENT
                && redirect.type() != Redirect.Type.HERE_STRING
                && redirect.target().startsWith("/dev/udp/");
    }

    private void duplicate(int number, String target, Descriptors table) {
        Integer source = Ints.tryParse(target);
        if (target.equals("-")) {
            table.close(number);
        } else if (source == null) {
            writeBoth(target, false, table);
        } else if (source > MAX_DESCRIPTOR) {
            throw new FileException(target, FileException.Reason.BAD_DESCRIPTOR);
        } else {
            table.copy(source, number);
        }
    }

    private void writeBoth(String path, boolean append, Descriptors table) {
        remember(2, table);
        table.move(table.openForWriting(path, append), 1);
        table.copy(1, 2);
    }

    private void remember(int number, Descriptors table) {
        saved.computeIfAbsent(number, unused -> table.isOpen(number) ? table.save(number) : WAS_CLOSED);
    }
}
