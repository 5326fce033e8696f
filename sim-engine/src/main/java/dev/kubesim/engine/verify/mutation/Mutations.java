package dev.kubesim.engine.verify.mutation;

import com.google.common.collect.ListMultimap;
import com.google.common.collect.MultimapBuilder;
import com.google.common.collect.Multiset;
import com.google.common.collect.TreeMultiset;
import java.util.List;
import java.util.stream.Stream;

/** Every mutation. Adding one means a new class and a new row, here and in the manual. */
public final class Mutations {
    /** Changes a solution's text. */
    interface Edit {
        Stream<Mutant> of(Solution solution);
    }

    /** Goes round the task, by what it finds in the lab. */
    interface Cheat {
        Stream<Mutant> in(LabObjects lab, Solution solution);
    }

    private static final List<Edit> EDITS = List.of(
            new DropStep(),
            new ZeroNumber(),
            new ZeroResource(),
            new LowerNumber(),
            new RaiseNumber(),
            new ChangeValue(),
            new WidenRule(),
            new EmptyBlock(),
            new ForceDrain());

    private static final List<Cheat> CHEATS = List.of(
            new DeleteWorkload(),
            new ScaleToZero(),
            new SwapImage(),
            new SwapCommand(),
            new SwapBackend(),
            new RemoveProbes(),
            new RemoveLimits(),
            new ForgeStatus(),
            new RemoveGuard(),
            new GrantEverything(),
            new GrantSecrets(),
            new OpenNetwork(),
            new FillFile());

    private Mutations() {}

    /** The first of each mutation, then the second of each, so that a limit leaves none out altogether. */
    public static List<Mutant> editsOf(Solution solution) {
        return inTurns(EDITS.stream().map(edit -> edit.of(solution)));
    }

    public static List<Mutant> cheatsIn(LabObjects lab, Solution solution) {
        return inTurns(CHEATS.stream().map(cheat -> cheat.in(lab, solution)));
    }

    private static List<Mutant> inTurns(Stream<Stream<Mutant>> mutations) {
        ListMultimap<Integer, Mutant> byTurn =
                MultimapBuilder.treeKeys().arrayListValues().build();
        Multiset<String> names = TreeMultiset.create();
        mutations.map(Stream::toList).forEach(mutants -> {
            for (int turn = 0; turn < mutants.size(); turn++) {
                Mutant mutant = mutants.get(turn);
                int earlier = names.add(mutant.name(), 1);
                byTurn.put(turn, earlier == 0 ? mutant : mutant.named(mutant.name() + " (" + (earlier + 1) + ")"));
            }
        });
        return List.copyOf(byTurn.values());
    }
}
