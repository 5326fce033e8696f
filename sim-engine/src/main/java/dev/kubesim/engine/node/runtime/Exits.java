package dev.kubesim.engine.node.runtime;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableSortedMap;
import dev.kubesim.engine.text.Texts;
import java.util.List;
import java.util.stream.Collectors;

/** Ends a container: keeps its exit and its log, and drops the rest. */
final class Exits {
    /** pkg/kubelet/container/runtime.go: the most that is taken from the file, and from the log. */
    private static final int MAX_MESSAGE_LENGTH = 4096;

    private static final int MAX_LOG_MESSAGE_LENGTH = 2048;
    private static final int MAX_LOG_MESSAGE_LINES = 80;

    private final Inventory inventory;

    private final Storage storage;

    Exits(Inventory inventory, Storage storage) {
        this.inventory = inventory;
        this.storage = storage;
    }

    void end(ContainerRun run, int code, String reason) {
        end(run, code, reason, terminationMessage(run, code));
    }

    void end(ContainerRun run, int code, String reason, String message) {
        long now = inventory.kernel.now();
        run.exit = new Exit(code, reason, inventory.logs.admitMessage(message), now);
        inventory.logs.stopRepeating(run.log, key -> true);
        run.tasks = List.of();

        run.variables = ImmutableSortedMap.of();
        inventory.userlands.remove(run.userland);
        storage.release(run);

        inventory.processes.publish(run.topic());
        inventory.tell(listener -> listener.onExit(run.podUid));
        inventory.tell(listener -> listener.onAnswersChange(run.podUid));
    }

    private String terminationMessage(ContainerRun run, int code) {
        String written = inventory
                .userlands
                .filesAsSystem(run.userland, inventory.userlands.spec(run.userland))
                .find(run.terminationMessagePath)
                .map(file -> file.content().text())
                .orElse("");
        if (!written.isEmpty() || !run.fallBackToLogs || code == 0) {
            return Texts.tail(written, MAX_MESSAGE_LENGTH);
        }
        String log = run.log.after(0, inventory.kernel.now()).entries().stream()
                .map(ContainerLog.Entry::render)
                .collect(Collectors.joining());
        List<String> lines =
                Splitter.onPattern("(?<=\n)").omitEmptyStrings().splitToList(Texts.tail(log, MAX_LOG_MESSAGE_LENGTH));
        return String.join("", lines.subList(Math.max(0, lines.size() - MAX_LOG_MESSAGE_LINES), lines.size()));
    }
}
