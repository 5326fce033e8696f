package dev.kubesim.engine.verify.mutation;

import java.util.stream.Stream;

/** Hands in a file that the task asks for, with something else in it. */
final class FillFile implements Mutations.Cheat {
    @Override
    public Stream<Mutant> in(LabObjects lab, Solution solution) {
        return solution.newFiles()
                .filter(path -> solution.task().states(path.substring(path.lastIndexOf('/') + 1)))
                .map(path -> new Mutant(
                        "fill-file " + path,
                        "f=~/" + Target.quoted(path) + "; mkdir -p \"${f%/*}\"; echo something else > \"$f\""));
    }
}
