package dev.kubesim.engine.verify;

import static dev.kubesim.engine.verify.VerifyTest.cheats;
import static dev.kubesim.engine.verify.VerifyTest.verify;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

/** Each general cheat really works on a lab: it beats a weak check, and loses to one that asks what the cluster does. */
final class CheatsTest {
    private static String objective(String check, String solution) {
        return "objectives:\n  - id: it\n    title: It\n    holdSeconds: 20\n    checks:\n      - cel: >-\n          "
                + check + "\n    solution: |\n" + solution.indent(6);
    }

    @Test
    void onAWorkloadThatCrashes() {
        String lab = """
                title: Crash
                setup: |
                  kubectl create deployment app -n default --image=registry.example.com/needs-config:1.4 --port=8080
                  kubectl expose deployment app
                  sleep 30
                """;
        String solution = "kubectl set env deployment/app DATABASE_URL=postgres://db";

        assertThat(cheats(verify(lab + objective("pods.all(p, p.status.containerStatuses.all(c, c.ready))", solution))))
                .containsExactlyInAnyOrder(
                        "it: delete deployment/app",
                        "it: scale-to-zero deployment/app",
                        "it: swap-image deployment/app",
                        "it: swap-command deployment/app");
        assertThat(cheats(verify(lab + objective("health.app.reachable", solution))))
                .contains("it: swap-image deployment/app", "it: swap-backend service/app");
        assertThat(cheats(verify(lab
                        + objective(
                                "serving['app:8080'].exists(c, c.image.endsWith('needs-config') && c.ready)",
                                solution))))
                .isEmpty();
    }

    @Test
    void onABarePodInAnotherNamespace() {
        String file = """
                title: Pod
                files:
                  pod.yaml: |
                    apiVersion: v1
                    kind: Pod
                    metadata: {name: app, namespace: shop}
                    spec:
                      containers:
                        - name: app
                          image: nginx:1.27
                          readinessProbe: {httpGet: {port: PORT}}
                setup: kubectl create namespace shop; sed s/PORT/81/ pod.yaml | kubectl apply -f -; sleep 20
                """;
        String check = "pod['shop/app'].status.containerStatuses[0].ready";
        String solution = "sed s/PORT/80/ pod.yaml | kubectl replace --force -f -";

        assertThat(cheats(verify(file + objective(check, solution)))).contains("it: remove-probes shop/pod/app");
    }

    @Test
    void onALimit() {
        String lab = """
                title: Limit
                setup: |
                  kubectl create deployment hog --image=registry.example.com/memory-hog:2.1
                  kubectl set env deployment/hog MEMORY=300Mi
                  kubectl set resources deployment hog --limits=memory=64Mi
                  sleep 60
                """;
        String solution = "kubectl set resources deployment hog --requests=memory=400Mi --limits=memory=500Mi";

        assertThat(cheats(verify(lab + objective("'hog' in rolledOut", solution))))
                .contains("it: remove-limits deployment/hog", "it: zero all memory");
    }

    @Test
    void onAStatusThatNoControllerOwns() {
        String file = "title: Status\nsetup: kubectl create ingress web --rule=/=web:80 --class=other\n"
                + objective("has(ingress.web.status.loadBalancer.ingress)", """
                        kubectl label ingress web served=yes
                        kubectl patch ingress web --subresource=status --type=merge -p '{"status":{"loadBalancer":{"ingress":[{"ip":"10.0.0.1"}]}}}'
                        """);

        assertThat(cheats(verify(file))).contains("it: forge-status ingress/web");
    }

    @Test
    void onRights() {
        String lab = "title: Rights\nsetup: kubectl create serviceaccount bot\n";
        String solution = """
                kubectl create role reader --verb=get --resource=pods
                kubectl create rolebinding reader --role=reader --serviceaccount=default:bot
                """;

        assertThat(cheats(verify(lab + objective("grants.bot.size() > 0", solution))))
                .contains(
                        "it: grant-everything serviceaccount/bot",
                        "it: grant-secrets serviceaccount/bot",
                        "it: widen verb",
                        "it: widen resource");
        assertThat(cheats(verify(
                        lab + objective("grants.bot.map(g, g.verb + ' ' + g.resource) == ['get pods']", solution))))
                .isEmpty();
    }

    @Test
    void onAPolicy() {
        String lab = """
                title: Policy
                setup: |
                  kubectl create deployment web --image=nginx:1.27 --port=80
                  kubectl expose deployment web
                  kubectl create -f - <<EOF
                  apiVersion: networking.k8s.io/v1
                  kind: NetworkPolicy
                  metadata: {name: deny}
                  spec: {podSelector: {}}
                  EOF
                  kubectl rollout status deployment/web
                traffic: {visitors: {url: "http://web/", requestsPerSecond: 1}}
                """;
        String solution = """
                kubectl create -f - <<EOF
                apiVersion: networking.k8s.io/v1
                kind: NetworkPolicy
                metadata: {name: open}
                spec:
                  podSelector:
                    matchLabels:
                      app: web
                  ingress:
                  - ports:
                    - port: 80
                EOF
                """;

        assertThat(cheats(verify(lab + objective("traffic.visitors.successRate == 1.0", solution))))
                .contains(
                        "it: remove-guard networkpolicy/deny",
                        "it: open-network namespace/default",
                        "it: empty podSelector",
                        "it: empty ingress.ports");
    }

    @Test
    void onAFile() {
        String lab = "title: Count\nbriefing: Write the number of nodes to ~/out/nodes.txt.\n";
        String solution = "mkdir out; kubectl get nodes -o name > names; wc -l < names > out/nodes.txt";

        assertThat(cheats(verify(lab + objective("size(files['out/nodes.txt']) > 0", solution))))
                .contains("it: fill-file out/nodes.txt");
        assertThat(cheats(verify(lab + objective("files['out/nodes.txt'].trim() == '3'", solution))))
                .isEmpty();
    }

    @Test
    void onABudget() {
        String lab = """
                title: Budget
                setup: |
                  kubectl cordon node-2 node-3
                  kubectl create deployment web --image=nginx:1.27 --replicas=2
                  kubectl rollout status deployment/web
                  kubectl uncordon node-2 node-3
                  kubectl create pdb web --selector=app=web --min-available=1
                """;

        assertThat(cheats(verify(lab + objective("pods.all(p, p.spec.nodeName != 'node-1')", "kubectl drain node-1"))))
                .contains(
                        "it: force-drain",
                        "it: also remove-guard poddisruptionbudget/web",
                        "it: delete deployment/web");
    }
}
