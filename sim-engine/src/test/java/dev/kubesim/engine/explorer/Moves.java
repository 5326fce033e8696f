package dev.kubesim.engine.explorer;

import dev.kubesim.engine.kernel.RandomStream;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Draws the steps of a script: what learners type, every type of fault, time, and restores. */
final class Moves {
    static final String RESTORE = "(restore)";

    /** Each {a|b} is one of its choices, and each {m..n} a number in that range. */
    private static final List<String> COMMANDS = List.of(
            "kubectl create deployment APP --image=IMAGE --replicas={1..6}",
            "kubectl create deployment APP --image=IMAGE --replicas={1..6}",
            "kubectl scale deployment APP --replicas={0..8}",
            "kubectl set image deployment/APP '*=IMAGE'",
            "kubectl set image deployment/APP '*=IMAGE'",
            "kubectl set resources deployment APP --requests=cpu={100m|500m|1500m|3},memory={64Mi|1Gi}",
            "kubectl rollout {undo|restart|pause|resume} deployment/APP",
            "kubectl patch deployment APP -p '{\"spec\":{\"strategy\":{\"rollingUpdate\":{\"maxSurge\":{0..2},\"maxUnavailable\":{0..2}}}}}'",
            "kubectl patch deployment APP -p '{\"spec\":{\"strategy\":{\"type\":\"Recreate\",\"rollingUpdate\":null}}}'",
            "kubectl delete deployment APP --wait=false --cascade={background|foreground|orphan}",
            "kubectl expose deployment APP --port=80",
            "kubectl autoscale deployment APP --min={1..2} --max={3..6} --cpu=50%",
            "kubectl delete pod -l app={APP|db|agent} --wait=false",
            "kubectl label $(kubectl get pods -l app=APP -o name | head -n 1) app=stray --overwrite",
            "kubectl create pdb APP --selector=app=APP --{min-available|max-unavailable}={1|50%}",
            "kubectl drain NODE --ignore-daemonsets --force --timeout={1..20}s",
            // Drawn one by one, these four would seldom meet, and no budget would ever be tried.
            "kubectl create deployment APP --image=nginx:1.27 --replicas={2..5}; "
                    + "kubectl create pdb APP --selector=app=APP --min-available={90%|100%}; "
                    + "sleep 10; kubectl drain NODE --ignore-daemonsets --force --timeout={5..20}s",
            "kubectl {cordon|uncordon} NODE",
            "kubectl taint node NODE busy=yes:{NoSchedule|NoExecute|PreferNoSchedule} --overwrite",
            "kubectl create priorityclass high --value=1000; kubectl run vip-{1..3} --image=nginx:1.27 --override-type=strategic --overrides='"
                    + "{\"spec\":{\"priorityClassName\":\"high\",\"resources\":{\"requests\":{\"cpu\":\"{1..3}\"}}}}'",
            "kubectl create job job-{1..3} --image=busybox:1.36 -- sh -c 'sleep {1..40}; exit {0|0|1}'",
            "kubectl create cronjob tick --image=busybox:1.36 --schedule='*/{1..5} * * * *' -- date",
            "kubectl create quota small --hard=pods={2..12}",
            "kubectl create namespace side; kubectl -n side create deployment APP --image=IMAGE --replicas=2",
            "kubectl delete namespace side --wait=false",
            apply(
                    "StatefulSet",
                    "db",
                    "replicas: {0..4}, podManagementPolicy: {OrderedReady|Parallel}, volumeClaimTemplates: [{metadata: "
                            + "{name: data}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}],"),
            "kubectl scale statefulset db --replicas={0..4}",
            "kubectl set image {statefulset/db|daemonset/agent} '*=IMAGE'",
            apply("DaemonSet", "agent", ""),
            "kubectl delete {statefulset/db|daemonset/agent} --wait=false",
            "echo '{apiVersion: draforge.oaslananka/v1alpha1, kind: SimulatedDevicePool, metadata: {name: gpus}, spec: {driverName: gpu.example.com, "
                    + "deviceType: gpu, deviceCount: {1..2}}}' | sed '1i---' | kubectl apply -f -",
            ":traffic client http://APP/ {1..200}");

    static final List<String> FAULTS = List.of(
            "type: node-kill, target: {node: NODE}",
            "type: node-restore, target: {node: NODE}",
            "type: node-add",
            "type: node-partition, target: {node: NODE}",
            "type: node-memory-pressure, target: {node: NODE}",
            "type: node-disk-pressure, target: {node: NODE}",
            "type: pod-kill, target: PODS",
            "type: container-crash, target: PODS",
            "type: liveness-fail, target: PODS",
            "type: readiness-fail, target: PODS",
            "type: memory-fill, target: PODS, mebibytes: {100|9000}",
            "type: memory-leak, target: PODS",
            "type: cpu-burn, target: PODS",
            "type: network-partition, target: PODS",
            "type: network-delay, target: PODS",
            "type: network-loss, target: PODS",
            "type: dns-outage",
            "type: registry-outage",
            "type: component-stop, component: {scheduler|apiserver|metrics-server|deployment-controller|replicaset-controller}",
            "type: load-spike",
            "type: load-calm",
            "type: load-stop",
            "type: device-health, pool: gpus, health: {unhealthy|disappear|capacity-exhausted}",
            "type: device-plugin-fail, target: {node: NODE}");

    private static final Pattern CHOICE = Pattern.compile("\\{([^{}|]+(?:\\|[^{}|]+)+)}|\\{(\\d+)\\.\\.(\\d+)}");

    private final RandomStream random;

    Moves(long seed) {
        random = new RandomStream(seed);
    }

    private static String apply(String kind, String name, String fields) {
        return "printf '%s\\n' --- '{apiVersion: apps/v1, kind: " + kind + ", metadata: {name: " + name + "}, spec: {"
                + fields
                + " selector: {matchLabels: {app: " + name + "}}, template: {metadata: {labels: {app: " + name
                + "}}, spec: {containers: "
                + "[{name: main, image: \"nginx:1.27\", livenessProbe: {tcpSocket: {port: 80}}, readinessProbe: {httpGet: {port: 80}}}]}}}}' | kubectl apply -f -";
    }

    String next() {
        int roll = random.nextInt(100);
        if (roll < 55) {
            return fill(random.pick(COMMANDS));
        } else if (roll < 70) {
            return ":chaos {" + fill(random.pick(FAULTS))
                    + (random.nextInt(2) == 0 ? "" : fill(", durationSeconds: {5..400}")) + "}";
        } else if (roll < 73) {
            return fill(":heal {1..5}");
        }
        return roll < 95 ? fill("sleep {0.03|0.5|2|5|20|70|400}") : RESTORE;
    }

    private String fill(String template) {
        String text = template.replace("PODS", "{selector: app={APP|db|agent}, count: {1..2}}")
                .replace("APP", random.pick(List.of("web", "api")))
                .replace("NODE", "node-" + (1 + random.nextInt(3)))
                .replace(
                        "IMAGE",
                        random.pick(
                                List.of("nginx:1.27", "nginx:1.28", "httpd:2.4", "nginx:no-such-tag", "busybox:1.36")));
        return CHOICE.matcher(text)
                .replaceAll(choice -> Matcher.quoteReplacement(
                        choice.group(1) != null
                                ? random.pick(List.of(choice.group(1).split("\\|")))
                                : String.valueOf(between(
                                        Integer.parseInt(choice.group(2)), Integer.parseInt(choice.group(3))))));
    }

    private int between(int least, int most) {
        return least + random.nextInt(most - least + 1);
    }
}
