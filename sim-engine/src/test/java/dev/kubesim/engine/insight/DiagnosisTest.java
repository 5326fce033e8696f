package dev.kubesim.engine.insight;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.base.Splitter;
import dev.kubesim.engine.Simulation;
import dev.kubesim.engine.text.NotFoundException;
import dev.kubesim.engine.transcript.Player;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Broken clusters, each with the root cause that must be named. */
final class DiagnosisTest {
    private static final String WEB = "kubectl create deployment web --image=nginx:1.27 --port=80";
    private static final String SERVED = WEB + "; kubectl expose deployment web";

    /** Steps are separated by " ~ ". */
    private record Case(String object, String reason, String words, String steps) {
        @Override
        public String toString() {
            return reason + " of " + object;
        }
    }

    private static String pod(String spec, String container) {
        return "printf '%s\\n' --- '{apiVersion: v1, kind: Pod, metadata: {name: p, labels: {app: p}}, spec: {" + spec
                + " containers: [{name: c, " + (container.contains("image:") ? "" : "image: \"nginx:1.27\", ")
                + container + "}]}}' | kubectl apply -f -";
    }

    private static String apply(String object) {
        return "printf '%s\\n' --- '" + object + "' | kubectl apply -f -";
    }

    static Stream<Case> cases() {
        return Stream.of(
                new Case(
                        "deploy/web",
                        "ImagePullBackOff",
                        "nginx:nope",
                        "kubectl create deployment web --image=nginx:nope"),
                new Case("pod/p", "ComponentStopped", "registry", ":chaos {type: registry-outage} ~ " + pod("", "")),
                new Case("pod/p", "ErrImageNeverPull", "Never", pod("", "imagePullPolicy: Never")),
                new Case("pod/p", "InvalidImageName", "lowercase", pod("", "image: NGINX")),
                new Case(
                        "pod/p",
                        "Error",
                        "DATABASE_URL is not set",
                        pod("", "image: registry.example.com/needs-config")),
                new Case("pod/p", "Completed", "keeps running", pod("", "image: busybox")),
                new Case("pod/p", "StartError", "executable file not found", pod("", "command: [ngnix]")),
                new Case(
                        "pod/p",
                        "OOMKilled",
                        "limit of 64Mi",
                        pod("", "image: registry.example.com/memory-hog, resources: {limits: {memory: 64Mi}}")),
                new Case(
                        "pod/p",
                        "CpuThrottled",
                        "limit of 100m",
                        pod("", "image: registry.example.com/cpu-burn, resources: {limits: {cpu: 100m}}")),
                new Case(
                        "pod/p",
                        "CreateContainerConfigError",
                        "configmap \"absent\" not found",
                        pod("", "envFrom: [{configMapRef: {name: absent}}]")),
                new Case(
                        "pod/p",
                        "CreateContainerConfigError",
                        "runAsNonRoot",
                        pod("securityContext: {runAsNonRoot: true},", "")),
                new Case(
                        "pod/p",
                        "FailedMount",
                        "secret \"keys\" not found",
                        pod(
                                "volumes: [{name: v, secret: {secretName: keys}}],",
                                "volumeMounts: [{name: v, mountPath: /v}]")),
                new Case(
                        "pod/p",
                        "InitContainerRunning",
                        "waiting for db",
                        pod(
                                "initContainers: [{name: i, image: busybox, command: [sh, -c, \"echo waiting for db; sleep 9999\"]}],",
                                "")),
                new Case(
                        "pod/p",
                        "LivenessProbeFailed",
                        "404",
                        pod("", "livenessProbe: {httpGet: {port: 80, path: /absent}}")),
                new Case(
                        "pod/p",
                        "ReadinessGate",
                        "example.com/open",
                        pod("readinessGates: [{conditionType: example.com/open}],", "")),
                new Case("pod/p", "DeadlineExceeded", "deadline", pod("activeDeadlineSeconds: 20,", "")),
                new Case("pod/p", "NodeResourcesFit", "cpu", pod("", "resources: {requests: {cpu: 16}}")),
                new Case("pod/p", "NodeAffinity", "disk", pod("nodeSelector: {disk: ssd},", "")),
                new Case(
                        "pod/p",
                        "TaintToleration",
                        "gpu",
                        "kubectl taint nodes --all gpu=yes:NoSchedule; " + pod("", "")),
                new Case(
                        "pod/p",
                        "SchedulingGated",
                        "example.com/wait",
                        pod("schedulingGates: [{name: example.com/wait}],", "")),
                new Case("pod/p", "OtherScheduler", "mine", pod("schedulerName: mine,", "")),
                new Case("pod/p", "SchedulerStopped", "scheduler", ":chaos {type: component-stop} ~ " + pod("", "")),
                new Case(
                        "pod/p",
                        "ProvisioningFailed",
                        "\"fast\" not found",
                        apply(
                                        "{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: d}, spec: {storageClassName: fast, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}")
                                + "; " + pod("volumes: [{name: v, persistentVolumeClaim: {claimName: d}}],", "")),
                new Case(
                        "pod/p",
                        "ProvisioningFailed",
                        "\"slow\" not found",
                        pod(
                                "volumes: [{name: v, ephemeral: {volumeClaimTemplate: {spec: {storageClassName: slow, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}}}],",
                                "")),
                new Case(
                        "ingress/shop",
                        "NoIngressController",
                        "haproxy",
                        SERVED
                                + "; kubectl create ingress shop --annotation=kubernetes.io/ingress.class=haproxy --rule='/*=web:80'"),
                new Case(
                        "pod/p",
                        "NodePoweredOff",
                        "node-2",
                        pod("nodeName: node-2,", "") + " ~ settle ~ :chaos {type: node-kill, target: {node: node-2}}"),
                new Case(
                        "pod/p",
                        "Finalizers",
                        "example.com/hold",
                        pod("", "")
                                + "; kubectl patch pod p -p '{\"metadata\":{\"finalizers\":[\"example.com/hold\"]}}'; kubectl delete pod p --wait=false"),
                new Case(
                        "node/node-1",
                        "NodePartitioned",
                        "API server",
                        ":chaos {type: node-partition, target: {node: node-1}}"),
                new Case(
                        "no/node-1",
                        "DiskPressure",
                        "disk",
                        ":chaos {type: node-disk-pressure, target: {node: node-1}}"),
                new Case(
                        "deployment/web",
                        "FailedCreate",
                        "exceeded quota",
                        "kubectl create quota none --hard=pods=0; " + WEB),
                new Case(
                        "deployment/web",
                        "ComponentStopped",
                        "deployment-controller",
                        ":chaos {type: component-stop, component: deployment-controller} ~ " + WEB),
                new Case(
                        "deployment/web",
                        "DeploymentPaused",
                        "paused",
                        WEB + "; kubectl rollout pause deploy/web; kubectl set image deploy/web nginx=nginx:1.28"),
                new Case(
                        "job/j",
                        "Error",
                        "code 3; its log ends: no input",
                        "kubectl create job j --image=busybox -- sh -c 'echo no input; exit 3' ~ sleep 590"),
                new Case("svc/web", "SelectorMatchesNoPods", "Pods with app=web", SERVED + " --selector=app=wbe"),
                new Case("svc/web", "TargetPortClosed", "listens on 80", SERVED + " --target-port=8080"),
                new Case("svc/web", "TargetPortNotFound", "http", SERVED + " --target-port=http"),
                new Case(
                        "svc/p",
                        "TargetPortClosed",
                        "127.0.0.1:8080",
                        pod("", "image: registry.example.com/localhost-only") + "; kubectl expose pod p --port=8080"),
                new Case(
                        "svc/p",
                        "PortClosed",
                        "listens on 80",
                        pod("", "readinessProbe: {tcpSocket: {port: 81}}") + "; kubectl expose pod p --port=80"),
                new Case(
                        "svc/web",
                        "TrafficBlocked",
                        "closed",
                        SERVED + "; "
                                + apply(
                                        "{apiVersion: networking.k8s.io/v1, kind: NetworkPolicy, metadata: {name: closed}, spec: {podSelector: {}}}")),
                new Case(
                        "ing/shop",
                        "ServiceNotFound",
                        "cart",
                        "kubectl create ingress shop --class=nginx --rule='/*=cart:80'"),
                new Case(
                        "ing/shop",
                        "NoIngressController",
                        "traefik",
                        SERVED + "; kubectl create ingress shop --class=traefik --rule='/*=web:80'"),
                new Case(
                        "hpa/web",
                        "FailedGetResourceMetric",
                        "missing request for cpu",
                        WEB + "; kubectl autoscale deployment web --max=3 --cpu=50%"),
                new Case(
                        "pdb/web",
                        "NoDisruptionsAllowed",
                        "needs 1",
                        WEB + "; kubectl create pdb web --selector=app=web --min-available=1"));
    }

    @ParameterizedTest
    @MethodSource("cases")
    void namesTheRootCause(Case broken) {
        Simulation simulation = play(broken.steps());
        String digest = simulation.stateDigest();
        for (String object : List.of(broken.object(), "")) {
            assertThat(simulation.diagnose(object, "default").objects("causes"))
                    .filteredOn(cause -> cause.bool("root"))
                    .anyMatch(cause -> cause.string("reason").equals(broken.reason())
                            && cause.string("message").contains(broken.words()));
        }
        assertThat(simulation.overview().array("nodes")).hasSize(3);
        assertThat(simulation.stateDigest()).isEqualTo(digest);
    }

    @Test
    void followsTheChainFromAServiceToAProbesPort() {
        Simulation simulation =
                play(pod("", "readinessProbe: {httpGet: {port: 81}}") + "; kubectl expose pod p --port=80");
        assertThat(simulation.diagnose("service/p", "").objects("causes"))
                .map(cause -> cause.string("reason"))
                .containsExactly("NoEndpoints", "PodsNotReady", "ReadinessProbeFailed", "PortClosed");
    }

    @Test
    void findsNothingInAHealthyCluster() {
        Simulation simulation = play(SERVED + """
                ; kubectl scale deployment web --replicas=3; kubectl set resources deployment web --requests=cpu=100m
                kubectl autoscale deployment web --min=3 --max=5 --cpu=50%; kubectl create pdb web --selector=app=web --min-available=1
                kubectl create ingress web --class=nginx --rule='/*=web:80'; kubectl create job once --image=busybox -- true
                kubectl create cronjob tick --image=busybox --schedule='*/7 * * * *' -- date
                kubectl create service externalname mail --external-name=mail.example.com; kubectl rollout status deployment/web
                 ~ :traffic client http://web/ 10 ~ :chaos {type: container-crash}""");
        assertThat(simulation.diagnose("", "").objects("causes")).isEmpty();
        assertThatThrownBy(() -> simulation.diagnose("pod/absent", "")).isInstanceOf(NotFoundException.class);
        assertThatThrownBy(() -> simulation.diagnose("secret/x", "")).hasMessageContaining("the kinds are");
    }

    private static Simulation play(String steps) {
        Player player = new Player();
        Splitter.on(" ~ ")
                .split(steps)
                .forEach(step ->
                        assertThat(player.play(step).exitCode()).as(step).isZero());
        player.simulation().advance(Duration.ofSeconds(130));
        return player.simulation();
    }
}
