package dev.kubesim.service.kubeapi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.kubesim.engine.cluster.CommandResult;
import dev.kubesim.service.testing.RealTool;
import dev.kubesim.service.testing.TestLab;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The real kubectl and helm, against our Kubernetes port. */
final class RealClientsTest {
    private static final String WORKLOADS = """
            set -e
            kubectl create namespace shop
            kubectl create deployment web --image=nginx:1.27 --replicas=3
            kubectl create deployment a-rather-longer-name -n shop --image=no-such-image:1
            kubectl expose deployment web --port=80 --type=NodePort
            kubectl autoscale deployment web --min=3 --max=5
            kubectl create job once --image=busybox:1.36 -- true
            kubectl create cronjob nightly --image=busybox:1.36 --schedule='0 3 * * *' -- true
            kubectl create ingress web --rule='shop.example.com/*=web:80'
            kubectl create secret generic password --from-literal=word=secret
            kubectl create poddisruptionbudget web --selector=app=web --min-available=2
            kubectl create quota limits -n shop --hard=pods=5
            kubectl annotate deployment web note='größer als 日本語'
            kubectl cordon node-3
            sleep 200
            """;

    @TempDir
    Path home;

    @TestFactory
    Stream<DynamicTest> theBuiltInKubectlPrintsTablesByteForByteAsTheRealOneDoes() throws IOException {
        Path executable = RealTool.find("kubectl");
        TestLab lab = TestLab.create();
        lab.run(WORKLOADS);
        RealTool kubectl = RealTool.of(executable, lab, home);
        return Stream.of(
                        "get nodes",
                        "get nodes -o wide --show-labels",
                        "get namespaces",
                        "get all",
                        "get all -A -o wide",
                        "get pods -A --show-labels",
                        "get pods -L app,pod-template-hash --no-headers",
                        "get pods --sort-by=.spec.nodeName -o wide",
                        "get pods -l app=web --show-kind",
                        "get deployments -o custom-columns=NOTE:.metadata.annotations.note,NAME:.metadata.name",
                        "get endpointslices,ingresses,secrets,configmaps,poddisruptionbudgets,serviceaccounts",
                        "get resourcequotas,leases -A",
                        "get storageclasses,ingressclasses,priorityclasses",
                        "get clusterrolebindings -o wide",
                        "get events -A",
                        "get events -o wide --field-selector type=Normal",
                        "api-resources -o wide")
                .map(arguments -> dynamicTest(
                        arguments,
                        () -> assertThat(lab.run("kubectl " + arguments))
                                .isNotEmpty()
                                .isEqualTo(kubectl.run(arguments))));
    }

    @Test
    void kubectlRunsCommandsInAPodAndFollowsItsLog() throws Exception {
        Path executable = RealTool.find("kubectl");
        TestLab lab = TestLab.create();
        lab.run(
                "kubectl run box --image=busybox:1.36 --restart=Never -- sh -c 'echo first; sleep 60; echo second'; kubectl wait pod/box --for=condition=Ready");
        RealTool kubectl = RealTool.of(executable, lab, home);

        assertThat(kubectl.run("exec box -- hostname")).isEqualTo("box\n");
        assertThat(kubectl.attempt("typed\n", "exec", "-i", "box", "--", "sh", "-c", "cat\necho oops >&2; exit 3"))
                .isEqualTo(new CommandResult("typed\n", "oops\ncommand terminated with exit code 3\n", 3));
        CommandResult absent = kubectl.attempt("", "exec", "box", "--", "bash");
        assertThat(absent.exitCode()).isEqualTo(1);
        assertThat(absent.stderr())
                .startsWith("error: Internal error occurred: Internal error occurred: error executing command")
                .endsWith("exec: \"bash\": executable file not found in $PATH: unknown\n");
        assertThat(kubectl.run("logs box")).isEqualTo("first\n");
        assertThat(kubectl.run("logs -f box")).isEqualTo("first\nsecond\n");
    }

    @Test
    void kubectlReachesAPodThroughTheProxy() throws Exception {
        Path executable = RealTool.find("kubectl");
        TestLab lab = TestLab.create();
        lab.run(
                "kubectl run web --image=nginx:1.27 --port=80 --expose; kubectl wait pod/web --for=condition=Ready; sleep 1");
        RealTool kubectl = RealTool.of(executable, lab, home);

        assertThat(kubectl.run("get --raw /api/v1/namespaces/default/services/web:80/proxy"))
                .contains("Welcome to nginx!");
        assertThat(lab.run("kubectl logs web")).contains("GET / HTTP/1.1");
        for (String path : List.of("pods/web/proxy/absent", "pods/web:81/proxy/", "services/web:http/proxy/")) {
            String url = "/api/v1/namespaces/default/" + path;
            assertThat(kubectl.attempt("", "get", "--raw", url).stderr())
                    .startsWith("Error from server")
                    .isEqualTo(lab.run("kubectl get --raw " + url + " 2>&1 || true"));
        }
    }

    @Test
    void whatAPodServesThroughTheProxyStaysInert() {
        TestLab lab = TestLab.create();
        lab.run("""
        kubectl run page --image=busybox:1.37 -- sh -c 'while true; do printf "HTTP/1.1 200 OK\\nContent-Type: text/html\\nSet-Cookie: a=b\\n\\n<script></script>" | nc -l -p 80; done'
        kubectl run away --image=busybox:1.37 -- sh -c 'while true; do printf "HTTP/1.1 302 Found\\nLocation: /../../../../secrets\\n\\n" | nc -l -p 80; done'
        kubectl wait pod/page pod/away --for=condition=Ready; sleep 1
        """);
        ClusterClient client = ClusterClient.of(lab);

        HttpResponse<String> page = client.get("/api/v1/namespaces/default/pods/page/proxy/");
        assertThat(page.body()).isEqualTo("<script></script>");
        assertThat(page.headers().allValues("Content-Security-Policy")).containsExactly("sandbox; default-src 'none'");
        assertThat(page.headers().allValues("Set-Cookie")).isEmpty();
        HttpResponse<String> away = client.get("/api/v1/namespaces/default/pods/away/proxy/");
        assertThat(away.statusCode()).isEqualTo(502);
        assertThat(away.headers().allValues("Location")).isEmpty();
    }

    @Test
    void helmTakesItsStarterChartThroughItsWholeLife() throws Exception {
        Path executable = RealTool.find("helm");
        TestLab lab = TestLab.create();
        lab.setClock("running", 20);
        RealTool helm = RealTool.of(executable, lab, home);
        String ready = "kubectl get deployments -o jsonpath='{.items[*].status.readyReplicas}'";

        helm.run("create chart");
        helm.run("install shop ./chart --wait");
        assertThat(lab.run(ready)).isEqualTo("1");
        helm.run("upgrade shop ./chart --wait --set replicaCount=3");
        assertThat(lab.run(ready)).isEqualTo("3");
        helm.run("rollback shop 1 --wait");
        assertThat(lab.run(ready)).isEqualTo("1");
        helm.run("uninstall shop --wait");
        assertThat(lab.run("kubectl get deployments,secrets -o name")).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void eachHelmUpgradesAndRollsBackTheOthersRelease(boolean startsInLab) throws Exception {
        Path executable = RealTool.find("helm");
        TestLab lab = TestLab.create();
        RealTool real = RealTool.of(executable, lab, home);
        String state =
                "kubectl get deployment web-nginx -o jsonpath='{.spec.replicas} {..image} '; kubectl get ingress -o name";
        lab.run("helm repo add kubesim https://charts.kubesim.example");
        for (String version : List.of("1.0.0", "2.0.0")) {
            String archive = lab.run("helm pull kubesim/nginx --version %s; base64 nginx-%1$s.tgz".formatted(version));
            Files.write(
                    home.resolve("nginx-" + version + ".tgz"),
                    Base64.getMimeDecoder().decode(archive));
        }
        Helm inLab = arguments -> lab.run("helm " + arguments);
        Helm first = startsInLab ? inLab : real::run;
        Helm second = startsInLab ? real::run : inLab;

        first.run("install web nginx-1.0.0.tgz --set replicaCount=2,ingress.enabled=true -l team=a");
        second.run("upgrade web nginx-2.0.0.tgz --reuse-values --set ingress.enabled=false");
        assertThat(lab.run(state).strip()).isEqualTo("2 nginx:1.29.1");
        second.run("rollback web 1");
        assertThat(lab.run(state).strip()).isEqualTo("2 nginx:1.26.3 ingress.networking.k8s.io/web-nginx");
        first.run("rollback web 2");
        assertThat(lab.run(state).strip()).isEqualTo("2 nginx:1.29.1");

        for (String view :
                List.of("history web -o json", "get all web", "get all web --revision 1", "list -l team=a")) {
            assertThat(inLab.run(view).strip())
                    .as(view)
                    .containsAnyOf("nginx-2.0.0", "CHART: nginx")
                    .isEqualTo(real.run(view).strip());
        }
        second.run("uninstall web");
        assertThat(lab.run("kubectl get deployments,services,secrets -o name").strip())
                .isEqualTo("service/kubernetes");
    }

    private interface Helm {
        String run(String arguments) throws Exception;
    }
}
