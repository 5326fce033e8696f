package dev.kubesim.engine.verify.mutation;

import dev.kubesim.engine.model.JsonObject;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A container that only sleeps never crashes. */
final class SwapCommand extends WorkloadCheat {
    SwapCommand() {
        super("swap-command");
    }

    @Override
    Optional<String> script(Target workload, LabObjects lab, Solution solution) {
        JsonObject container = workload.containers().get(0).json();
        boolean sleepsAlready = Stream.of("command", "args")
                .flatMap(field -> container.strings(field).stream())
                .anyMatch(word -> word.equals("sleep") || word.startsWith("sleep "));
        return sleepsAlready
                ? Optional.empty()
                : Optional.of(workload.patch(List.of(
                        workload.edit(0, "command", List.of("sleep", "1000000")),
                        workload.edit(0, "args", List.of()))));
    }

    @Override
    boolean isPertinent(Target workload, Solution solution) {
        return solution.changed(workload, Target::containers);
    }
}
