package dev.kubesim.benchmarks;

import dev.kubesim.engine.Simulation;
import dev.kubesim.engine.cluster.CommandResult;
import dev.kubesim.engine.kernel.Settings;

/** The labs and scripts that the benchmarks share. */
final class Workloads {
    static final String ROLLED_OUT = "kubectl rollout status deployment/web";

    private static final String PROBED_DEPLOYMENT = """
            kubectl apply -f - <<EOF
            apiVersion: apps/v1
            kind: Deployment
            metadata: {name: web}
            spec:
              replicas: 20
              selector: {matchLabels: {app: web}}
              template:
                metadata: {labels: {app: web}}
                spec:
                  containers:
                  - name: nginx
                    image: nginx:1.27
                    readinessProbe: {httpGet: {port: 80}}
                    livenessProbe: {httpGet: {port: 80}}
            EOF
            """;

    private Workloads() {}

    /** Three nodes and 20 Pods with probes. */
    static Simulation typicalLab() {
        Simulation lab = Simulation.start(Settings.withSeed(1));
        run(lab, PROBED_DEPLOYMENT + ROLLED_OUT);
        return lab;
    }

    /** A script that fails would be measured as fast, so it ends the benchmark. */
    static String run(Simulation lab, String script) {
        CommandResult result = lab.execute(script);
        lab.drainEvents();
        if (result.exitCode() != 0) {
            throw new IllegalStateException(script + ": " + result.stderr());
        }
        return result.stdout();
    }
}
