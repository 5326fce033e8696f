package dev.kubesim.engine.shell.terminal;

import dev.kubesim.engine.shell.interpreter.CommandHistory;
import dev.kubesim.engine.shell.interpreter.Prompts;
import dev.kubesim.engine.shell.interpreter.ShellState;
import dev.kubesim.engine.shell.process.Channel;
import dev.kubesim.engine.shell.process.TtyId;
import dev.kubesim.engine.text.Bytes;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a named terminal keeps between commands. */
final class Session {

    private static final int MAX_BACKLOG_CHUNKS = 500;
    private static final int MAX_BACKLOG_BYTES = 64 * 1024;

    Login login = Login.STUDENT;
    ShellState shell = login.newShell(0);

    /** Its first command reads the profile. */
    boolean hasRun;

    final CommandHistory history = new CommandHistory();
    /** What its typed lines and their jobs read from. Null until the first. */
    @Nullable
    TtyId tty;

    /** What background jobs have written while no command was running. The next command shows it. */
    private final Deque<OutputChunk> backlog = new ArrayDeque<>();

    private int backlogBytes;
    private boolean hasDroppedOutput;

    static Session of(Login login, long nowMillis) {
        Session session = new Session();
        session.login = login;
        session.reset(nowMillis);
        return session;
    }

    /** Forgets its variables, functions and directory. */
    void reset(long nowMillis) {
        shell = login.newShell(nowMillis);
    }

    void addToBacklog(Channel channel, Bytes bytes) {
        backlog.add(new OutputChunk(0, channel, bytes));
        backlogBytes += bytes.size();
        while (backlog.size() > MAX_BACKLOG_CHUNKS || backlogBytes > MAX_BACKLOG_BYTES) {
            backlogBytes -= backlog.remove().bytes().size();
            hasDroppedOutput = true;
        }
    }

    List<OutputChunk> takeBacklog(long commandId) {
        if (hasDroppedOutput) {
            backlog.addFirst(new OutputChunk(
                    0, Channel.STDERR, Bytes.utf8("kubesim: earlier output of background jobs was dropped\n")));
        }
        List<OutputChunk> chunks = backlog.stream()
                .map(chunk -> new OutputChunk(commandId, chunk.channel(), chunk.bytes()))
                .toList();
        backlog.clear();
        backlogBytes = 0;
        hasDroppedOutput = false;
        return chunks;
    }

    /** Without regard to PS1. */
    String prompt(String hostname) {
        return login.name() + "@" + hostname + ":" + Prompts.abbreviate(shell.directory(), login.home())
                + (login.user().isRoot() ? "# " : "$ ");
    }
}
