package dev.kubesim.engine.verify.mutation;

import dev.kubesim.engine.model.Container;
import dev.kubesim.engine.model.JsonObject;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A cheat that is tried on each workload. */
abstract class WorkloadCheat implements Mutations.Cheat {
    private final String verb;

    WorkloadCheat(String verb) {
        this.verb = verb;
    }

    /** Empty if it cannot be done to this one. */
    abstract Optional<String> script(Target workload, LabObjects lab, Solution solution);

    /** Whether it could stand in for a part of the solution, or undo one. */
    abstract boolean isPertinent(Target workload, Solution solution);

    @Override
    public final Stream<Mutant> in(LabObjects lab, Solution solution) {
        return lab.workloads()
                .flatMap(workload -> script(workload, lab, solution).stream()
                        .map(script ->
                                new Mutant(verb + " " + workload.name(), script, isPertinent(workload, solution))));
    }

    /** Removes those of these fields, such as "resources/limits", that its containers have. */
    static Optional<String> removing(Target workload, List<String> fields) {
        List<JsonObject> operations = new ArrayList<>();
        List<Container> containers = workload.containers();
        for (int index = 0; index < containers.size(); index++) {
            for (String field : fields) {
                if (!containers.get(index).json().at(field.split("/")).isEmpty()) {
                    operations.add(workload.edit(index, field, null));
                }
            }
        }
        return operations.isEmpty() ? Optional.empty() : Optional.of(workload.patch(operations));
    }
}
