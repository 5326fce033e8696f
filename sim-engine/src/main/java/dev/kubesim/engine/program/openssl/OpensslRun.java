package dev.kubesim.engine.program.openssl;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.common.base.CharMatcher;
import dev.kubesim.engine.kernel.RandomStream;
import dev.kubesim.engine.network.Url;
import dev.kubesim.engine.pki.X509Certificate;
import dev.kubesim.engine.program.client.Handshake;
import dev.kubesim.engine.program.client.Request;
import dev.kubesim.engine.program.client.Result;
import dev.kubesim.engine.program.client.Station;
import dev.kubesim.engine.program.client.Transfer;
import dev.kubesim.engine.program.client.Trust;
import dev.kubesim.engine.shell.files.FileException;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.ControllingTty;
import dev.kubesim.engine.shell.process.Input;
import dev.kubesim.engine.shell.process.Reading;
import dev.kubesim.engine.shell.process.Wait;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.engine.text.NotSimulatedException;
import dev.kubesim.engine.text.Work;
import java.util.List;
import java.util.Optional;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * What a command can read and write. One that must wait, for a line or for a server, is abandoned and later run again from its
 * start: it gets the same input and the same random values, and the writes that were done are passed over.
 */
final class OpensslRun implements Work {
    static final String STANDARD_INPUT = "";

    private static final String SYSTEM_FOLDER = "/etc/ssl/certs";
    private static final int MAX_PEEKED_BYTES = 32 * 1024;
    private static final int MAX_LINES = 256;
    private static final int MAX_LINE_LENGTH = 8192;

    /** Unwinds a command that must wait. */
    static final class Suspended extends RuntimeException {
        final transient Wait until;

        Suspended(Wait until) {
            super(null, null, false, false);
            this.until = until;
        }
    }

    private final Station station;
    private final Context context;
    private final OpensslState state;
    private final RandomStream random;
    private int effects;
    private int lines;
    private int transfers;
    private @Nullable String output;

    OpensslRun(Station station, OpensslState state) {
        this.station = station;
        this.context = station.context();
        this.state = state;
        this.random = new RandomStream(state.seed);
    }

    OpensslState progress() {
        state.effects = effects;
        return state;
    }

    @Override
    public void charge(long nanos) {
        context.charge(nanos);
    }

    long now() {
        return context.now();
    }

    LongSupplier random() {
        return random::nextLong;
    }

    Optional<String> variable(String name) {
        return Optional.ofNullable(context.environment().get(name));
    }

    boolean exists(String path) {
        return context.files().exists(path);
    }

    /** @throws FileException for a command to put in its own words */
    Bytes read(String path) {

        return state.inputs.computeIfAbsent(path, unread -> {
            if (!path.equals(STANDARD_INPUT)) {
                return context.files().isDirectory(path)
                        ? Bytes.EMPTY
                        : context.files().read(path);
            } else if (!context.stdin().isComplete() && !context.stdin().isEndless()) {
                throw new Suspended(Wait.endOfInput());
            }
            return context.stdin().readToEnd();
        });
    }

    /** Takes the standard input only as far as the line with that mark, and leaves the rest to the next command. */
    void stopInputAfter(String mark) {
        if (!state.inputs.containsKey(STANDARD_INPUT) && !context.stdin().isEndless()) {
            if (!context.stdin().isComplete()) {
                throw new Suspended(Wait.endOfInput());
            }
            charge(4L * MAX_PEEKED_BYTES);
            String start = new String(context.stdin().peek(MAX_PEEKED_BYTES).toArray(), ISO_8859_1);
            int end = start.contains(mark) ? start.indexOf('\n', start.indexOf(mark)) : -1;
            if (end >= 0) {
                state.inputs.put(STANDARD_INPUT, context.stdin().read(end + 1));
            }
        }
    }

    /** @param mode as fopen is given it */
    Bytes open(String path, String mode) {
        try {
            return read(path.equals("-") ? STANDARD_INPUT : path);
        } catch (FileException failure) {
            throw unopened(path, "reading", mode, failure);
        }
    }

    private static OpensslFailure unopened(String path, String purpose, String mode, FileException failure) {
        return new OpensslFailure("Can't open \"" + path + "\" for " + purpose + ", "
                        + failure.reason().text())
                .and(ErrorStack.ofOpening(path, mode, failure));
    }

    /** What is printed from now on goes to the file of -out, if there is one. */
    void redirect(Switches switches, String mode) {
        try {
            redirect(switches.text("out", "-"), 0666);
        } catch (FileException failure) {
            throw unopened(switches.text("out", "-"), "writing", mode, failure);
        }
    }

    /** The same for a key, whose new file only its owner can read. */
    void redirectPrivately(String command, String path) {
        try {
            redirect(path, 0600);
        } catch (FileException failure) {
            throw new OpensslFailure(command + ": Can't open \"" + path + "\" for writing, "
                    + failure.reason().text());
        }
    }

    private void redirect(String path, int mode) {
        output = path.equals("-") ? null : path;
        if (output != null) {
            once(() -> {
                boolean isNew = !context.files().exists(path);
                context.files().write(path, Bytes.EMPTY);
                if (isNew) {
                    context.files().changeMode(path, mode & ~context.umask());
                }
            });
        }
    }

    void save(String path, String text) {
        once(() -> context.files().write(path, Bytes.utf8(text)));
    }

    void write(Bytes bytes) {
        String path = output;
        once(
                path == null
                        ? () -> context.stdout().write(bytes)
                        : () -> context.files().append(path, bytes));
    }

    void print(String text) {
        write(Bytes.utf8(text));
    }

    void println(String line) {
        print(line + "\n");
    }

    /** A line on the standard error. */
    void tell(String line) {
        prompt(line + "\n");
    }

    void prompt(String text) {
        once(() -> context.stderr().print(text));
    }

    void notice(String message) {
        once(() -> context.notice("openssl: " + message));
    }

    private void once(Runnable effect) {
        charge(200);
        if (effects++ >= state.effects) {
            effect.run();
        }
    }

    /** The next line of the standard input, with its newline. Empty at the end. */
    Optional<String> readLine() {
        return readLine(0, Reading.LINES);
    }

    /** Whether somebody may still type. */
    boolean mayGetMore() {
        return transfers < state.transfers.size() || !context.stdin().isComplete();
    }

    /** From the terminal if there is one, wherever the input and output have been sent. */
    Optional<String> askSecret(String prompt) {
        Optional<ControllingTty> tty = context.tty();
        once(() -> tty.ifPresentOrElse(
                own -> own.print(prompt), () -> context.stderr().print(prompt)));
        int descriptor = lines < state.lines.size()
                ? 0
                : tty.filter(own -> !own.isReadBy(0)).map(ControllingTty::open).orElse(0);
        Optional<String> typed = readLine(descriptor, Reading.SECRET);
        once(() -> tty.ifPresentOrElse(
                own -> own.print("\n"), () -> context.stderr().print("\n")));
        return typed.map(CharMatcher.anyOf("\r\n")::trimTrailingFrom);
    }

    private Optional<String> readLine(int descriptor, Reading reading) {
        if (lines == state.lines.size()) {
            Input input = context.descriptors().input(descriptor);
            String line = input.readLine().orElse("");
            if (line.isEmpty() && !input.isAtEnd()) {
                throw new Suspended(Wait.typing(descriptor, reading));
            } else if (lines == MAX_LINES || line.length() > MAX_LINE_LENGTH) {
                throw new NotSimulatedException("reading more than " + MAX_LINES + " lines, or one of more than "
                        + MAX_LINE_LENGTH + " characters, is not simulated");
            }
            state.lines.add(line);
        }
        String line = state.lines.get(lines++);
        charge(200 + 10L * line.length());
        return Optional.of(line).filter(read -> !read.isEmpty());
    }

    record Answer(Result result, Optional<Handshake> handshake) {}

    Answer send(Url url, Request request) {
        if (transfers == state.transfers.size()) {
            state.transfers.add(Transfer.to(url, context.now()));
        }
        Transfer transfer = state.transfers.get(transfers++);
        Result result = transfer.advance(station, request).orElseThrow(() -> new Suspended(transfer.next(station)));
        return new Answer(result, transfer.handshake());
    }

    /** The certificates that a folder has under the hashes of their names; empty if it is no folder. */
    Optional<List<X509Certificate>> authoritiesIn(String folder) {
        return context.files().isDirectory(folder) || folder.equals(SYSTEM_FOLDER)
                ? Optional.of(Trust.certificatesUnder(context, folder))
                : Optional.empty();
    }

    List<X509Certificate> systemAuthorities() {
        return Trust.ofSystem(context).authorities();
    }
}
