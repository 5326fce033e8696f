package dev.kubesim.engine.node.runtime;

import dev.kubesim.engine.shell.process.Channel;
import dev.kubesim.engine.shell.process.LaunchException;
import dev.kubesim.engine.shell.process.Owner;
import dev.kubesim.engine.shell.process.ProcessId;
import dev.kubesim.engine.shell.process.ProcessListener;
import dev.kubesim.engine.shell.process.Signal;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.engine.text.Texts;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Runs the kubelet's commands in containers, and keeps each one's result until it is collected. */
public final class ContainerCommands {
    /** maxReadLength in pkg/probe/exec. */
    private static final int MAX_OUTPUT_LENGTH = 10 * 1024;

    private static final String LISTENER = "container-command";

    /** Whom the end of a command concerns. */
    public enum Purpose {
        PROBE,
        HOOK
    }

    /** How a command ended, and what it wrote to both its streams. */
    public record Result(int exitCode, String output) {}

    private static final class Command {
        String podUid = "";
        Purpose purpose = Purpose.PROBE;

        @Nullable
        ProcessId process;

        String output = "";

        @Nullable
        Integer exitCode;
    }

    private record State(SortedMap<String, Command> commands) {}

    private final Inventory inventory;
    private final State state;

    ContainerCommands(Inventory inventory) {
        this.inventory = inventory;
        this.state = inventory.kernel.state("runtime-commands", State.class, () -> new State(new TreeMap<>()));
        inventory.processes.listen(LISTENER, new Listener());
    }

    /**
     * @param name tells it from the others that run in this container now
     * @return what to collect or cancel it by
     * @throws LaunchException if it cannot be run
     */
    public String start(ContainerRun run, String name, List<String> argv, Purpose purpose) {
        String key = run.userland + " " + name;
        Command command = new Command();
        command.podUid = run.podUid;
        command.purpose = purpose;
        command.process = inventory.processes.start(run.launch(argv), new Owner(LISTENER, key));
        state.commands().put(key, command);
        return key;
    }

    /** Empty while it runs. */
    public Optional<Result> collect(String key) {
        Command command = state.commands().get(key);
        if (command == null || command.exitCode == null) {
            return Optional.empty();
        }
        state.commands().remove(key);
        return Optional.of(new Result(command.exitCode, command.output));
    }

    public void cancel(String key) {
        Command command = state.commands().remove(key);
        if (command != null && command.process != null && command.exitCode == null) {
            inventory.processes.signalTree(command.process, Signal.KILL);
        }
    }

    private final class Listener implements ProcessListener {
        @Override
        public void onOutput(String key, Channel channel, Bytes chunk) {
            Command command = state.commands().get(key);
            if (command != null && command.output.length() < MAX_OUTPUT_LENGTH) {
                command.output = Texts.truncate(command.output + chunk.text(), MAX_OUTPUT_LENGTH, "");
            }
        }

        @Override
        public void onExit(String key, ProcessId process, int exitCode) {
            Command command = state.commands().get(key);
            if (command != null && process.equals(command.process)) {
                command.exitCode = exitCode;
                inventory.tell(listener -> listener.onCommandEnd(command.podUid, command.purpose));
            }
        }
    }
}
