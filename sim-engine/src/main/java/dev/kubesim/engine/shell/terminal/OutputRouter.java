package dev.kubesim.engine.shell.terminal;

import dev.kubesim.engine.shell.process.Channel;
import dev.kubesim.engine.shell.process.Signal;
import dev.kubesim.engine.shell.process.Ttys;
import dev.kubesim.engine.text.Bytes;
import java.util.List;
import java.util.Optional;

/** Decides which command shows what a terminal's process prints, or who keeps it if none does. */
final class OutputRouter {
    private static final int MAX_OUTPUT_BYTES = 16 << 20;
    private static final int MAX_IDLE_BYTES = 4 << 20;
    private static final int MAX_IDLE_CHUNKS = 10_000;

    private final Runs runs;
    private final Sessions sessions;
    private final Ttys ttys;
    private final Memory memory;

    OutputRouter(Runs runs, Sessions sessions, Ttys ttys, Memory memory) {
        this.runs = runs;
        this.sessions = sessions;
        this.ttys = ttys;
        this.memory = memory;
    }

    void route(Run.Tag tag, Channel channel, Bytes chunk) {
        Optional<Run> run = runs.of(tag).filter(Run::isAttached).or(() -> successorOf(tag));
        if (run.isPresent()) {
            show(run.get(), channel, chunk);
        } else if (tag.isTyped()) {
            showIdle(new IdleOutput(tag.terminal(), chunk));
        } else if (!tag.terminal().equals(Terminals.STREAMS)) {
            sessions.get(tag.terminal()).addToBacklog(channel, chunk);
        }
    }

    /** What background jobs have printed since the terminal's last command. */
    void showBacklog(Run run, Session session) {
        for (OutputChunk chunk : session.takeBacklog(run.id)) {
            memory.output.add(chunk);
            run.outputBytes += chunk.bytes().size();
        }
    }

    List<OutputChunk> drain() {
        List<OutputChunk> chunks = List.copyOf(memory.output);
        memory.output.clear();
        return chunks;
    }

    List<IdleOutput> drainIdle() {
        List<IdleOutput> chunks = List.copyOf(memory.idleOutput);
        memory.idleOutput.clear();
        memory.idleBytes = 0;
        return chunks;
    }

    /** A job prints into a later command of its terminal, but a screen's and a script's never into each other's. */
    private Optional<Run> successorOf(Run.Tag tag) {
        String terminal = tag.terminal();
        if (terminal.isEmpty() || Terminals.isClean(terminal) || terminal.equals(Terminals.STREAMS)) {
            return Optional.empty();
        }
        return runs.all()
                .filter(run -> run.isAttached()
                        && run.tag.terminal().equals(terminal)
                        && (tag.isTyped() ? run.tty != null : !run.tag.isTyped()))
                .findFirst();
    }

    private void show(Run run, Channel channel, Bytes chunk) {
        boolean wasWithinLimit = isWithinLimit(run);
        run.outputBytes += chunk.size();
        if (isWithinLimit(run)) {
            memory.output.add(new OutputChunk(run.id, channel, chunk));
        } else if (wasWithinLimit) {
            Bytes message = Bytes.utf8("\nkubesim: stopped after " + (MAX_OUTPUT_BYTES >> 20) + " MiB of output\n");
            memory.output.add(new OutputChunk(run.id, Channel.STDERR, message));
            if (run.tty != null && ttys.killJob(run.tty)) {
                run.outputBytes += message.size() - chunk.size();
                run.outputBytesAtInput = run.outputBytes;
            } else {
                runs.kill(run, Signal.KILL.exitCode());
            }
        }
    }

    private static boolean isWithinLimit(Run run) {
        return run.outputBytes - run.outputBytesAtInput <= MAX_OUTPUT_BYTES;
    }

    /** A host takes it after each step. Where nobody does, the oldest goes. */
    private void showIdle(IdleOutput output) {
        memory.idleOutput.add(output);
        memory.idleBytes += output.bytes().size();
        while (memory.idleBytes > MAX_IDLE_BYTES || memory.idleOutput.size() > MAX_IDLE_CHUNKS) {
            memory.idleBytes -= memory.idleOutput.remove().bytes().size();
        }
    }
}
