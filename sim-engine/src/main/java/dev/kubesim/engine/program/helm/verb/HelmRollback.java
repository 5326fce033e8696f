package dev.kubesim.engine.program.helm.verb;

import static dev.kubesim.engine.text.GoStrings.quote;

import com.google.common.primitives.Longs;
import dev.kubesim.engine.kubectl.cli.CommandUsage;
import dev.kubesim.engine.program.helm.kube.HelmClient;
import dev.kubesim.engine.program.helm.release.ReleaseFlags;
import dev.kubesim.engine.program.helm.release.ReleaseRollback;
import dev.kubesim.engine.program.helm.run.HelmCall;
import dev.kubesim.engine.text.BadInputException;

final class HelmRollback implements HelmVerb {
    private static final CommandUsage USAGE = CommandUsage.of(
                    "rollback",
                    "<RELEASE> [REVISION]",
                    "Make a new revision from an earlier one, by default the last but one")
            .withExamples("web 1")
            .with(ReleaseFlags.OF_APPLYING)
            .with(ReleaseFlags.SERVER_SIDE_AGAIN, ReleaseFlags.CLEANUP, ReleaseFlags.HISTORY_MAX, ReleaseFlags.DRY_RUN);

    @Override
    public CommandUsage usage() {
        return USAGE;
    }

    @Override
    public Operands operands() {
        return Operands.atLeast(1);
    }

    @Override
    public void run(HelmCall call) {
        String word = call.operands().size() > 1 ? call.operand(1) : "0";
        Long revision = Longs.tryParse(word);
        if (revision == null) {
            throw new BadInputException("could not convert revision to a number: strconv.Atoi: parsing " + quote(word)
                    + ": invalid syntax");
        }
        boolean isDryRun = ReleaseFlags.rehearsal(call, false) != ReleaseFlags.Rehearsal.NONE;
        new ReleaseRollback(
                        new HelmClient(call),
                        call.operand(0),
                        ReleaseFlags.maxHistory(call),
                        call.isOn(ReleaseFlags.CLEANUP))
                .run(revision, isDryRun);
        call.println("Rollback was a success! Happy Helming!");
    }
}
