package dev.kubesim.engine.referee;

import dev.kubesim.engine.cluster.Backstage;
import dev.kubesim.engine.cluster.CommandResult;
import dev.kubesim.engine.cluster.Input;
import dev.kubesim.engine.kernel.Notice;
import dev.kubesim.engine.kernel.SimulationEvent;
import java.time.Duration;
import java.util.List;

/** A simulation, as far as a referee needs one. */
public interface JudgedLab {
    /** An independent copy, in which a check may do anything. */
    JudgedLab fork();

    Backstage backstage();

    long nowMillis();

    long steps();

    long nextDueMillis();

    <R> R apply(Input<R> input);

    boolean runUntil(long targetMillis, int maxSteps);

    void advance(Duration duration);

    List<Long> runningCommands();

    CommandResult await(long commandId);

    List<SimulationEvent> drainEvents();

    List<Notice> notices();
}
