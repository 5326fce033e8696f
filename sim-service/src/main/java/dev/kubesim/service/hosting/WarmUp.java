package dev.kubesim.service.hosting;

import dev.kubesim.engine.Simulation;
import dev.kubesim.engine.cluster.CommandResult;
import dev.kubesim.engine.kernel.Settings;
import dev.kubesim.service.tenant.Tenants;
import dev.kubesim.service.threads.Workers;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.beans.factory.InitializingBean;
import org.springframework.stereotype.Component;

/** Plays a throwaway lab while the service starts, so that no learner waits for the schema, the images or CEL to load. */
@Component
final class WarmUp implements InitializingBean {
    private static final Logger LOG = LoggerFactory.getLogger(WarmUp.class);
    private static final String SCRIPT = """
            set -e
            kubectl create deployment web --image=nginx:1.27 --replicas=2
            kubectl expose deployment web --port=80
            kubectl rollout status deployment/web
            kubectl get all -o wide
            kubectl apply -f - <<'END'
            apiVersion: resource.k8s.io/v1
            kind: DeviceClass
            metadata: {name: example}
            spec:
              selectors:
                - cel: {expression: device.driver == "example.com"}
            END
            """;

    private final Workers workers;

    WarmUp(Workers workers) {
        this.workers = workers;
    }

    @Override
    public void afterPropertiesSet() {
        workers.loading.forTenant(Tenants.DEFAULT).execute(() -> {
            Simulation simulation = Simulation.start(Settings.withSeed(1));
            CommandResult result = simulation.execute(SCRIPT);
            if (result.exitCode() != 0) {
                LOG.warn("The warm-up failed: {}", result.stderr());
            }
            Simulation.restore(simulation.snapshotBytes());
        });
    }
}
