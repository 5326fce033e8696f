package dev.kubesim.engine.controller.job;

import dev.kubesim.engine.apiserver.Api;
import dev.kubesim.engine.controller.Controller;
import dev.kubesim.engine.controller.Outcome;
import dev.kubesim.engine.controller.Pacing;
import dev.kubesim.engine.controller.Watch;
import dev.kubesim.engine.controller.workload.Ownership;
import dev.kubesim.engine.kernel.Kernel;
import dev.kubesim.engine.model.Job;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.ObjectKey;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Runs a Job's Pods until enough have succeeded or too many have failed. */
public final class JobController implements Controller {
    private static final String NAME = "job-controller";
    private static final String OWN = "kubernetes.io/job-controller";

    private record State(SortedMap<ObjectKey, Failures> failures) {}

    private final State state;

    public JobController(Kernel kernel) {
        state = kernel.state(NAME, State.class, () -> new State(new TreeMap<>()));
    }

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public List<Watch> watches() {
        return List.of(
                Watch.self(Job.KIND), Watch.toOwner(Kinds.POD, Job.KIND), Ownership.watchOrphans(Kinds.POD, Job.KIND));
    }

    @Override
    public Outcome reconcile(ObjectKey key, Api api) {
        Optional<Job> found = api.find(Job.KIND, key).filter(JobController::isRunning);
        if (found.isEmpty()) {
            state.failures().remove(key);
            return Outcome.done();
        }
        Job job = found.get();
        Failures failures = state.failures()
                .compute(key, (unused, old) -> old != null && old.belongTo(job) ? old : Failures.of(job));
        int pods = Stream.of("active", "succeeded", "failed")
                .mapToInt(job.status()::integer)
                .sum();
        return Pacing.paced(pods, api.now(), () -> new JobPass(job, failures, api).sync());
    }

    static boolean isRunning(Job job) {
        return !job.isFinished() && job.spec().string("managedBy", OWN).equals(OWN);
    }
}
