package dev.kubesim.engine.controller.job;

import dev.kubesim.engine.apiserver.Api;
import dev.kubesim.engine.controller.Controller;
import dev.kubesim.engine.controller.Outcome;
import dev.kubesim.engine.controller.Watch;
import dev.kubesim.engine.model.CronJob;
import dev.kubesim.engine.model.Job;
import dev.kubesim.engine.model.ObjectKey;
import java.util.List;

/** Makes a Job each time a CronJob is due, and deletes the old ones. */
public final class CronJobController implements Controller {
    @Override
    public String name() {
        return "cronjob-controller";
    }

    @Override
    public List<Watch> watches() {
        Watch jobs = Watch.toOwner(Job.KIND, CronJob.KIND);
        return List.of(Watch.self(CronJob.KIND), new Watch(Job.KIND, (change, store, keys) -> {
            if (change.changed(json -> List.of(new Job(json).isFinished(), new Job(json).owners()))) {
                jobs.mapper().map(change, store, keys);
            }
        }));
    }

    @Override
    public Outcome reconcile(ObjectKey key, Api api) {
        return api.find(CronJob.KIND, key)
                .map(cronJob -> new CronPass(cronJob, api).sync())
                .orElse(Outcome.done());
    }
}
