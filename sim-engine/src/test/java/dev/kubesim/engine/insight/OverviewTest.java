package dev.kubesim.engine.insight;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kubesim.engine.Simulation;
import dev.kubesim.engine.cluster.Input;
import dev.kubesim.engine.kernel.Actor;
import dev.kubesim.engine.kernel.Settings;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.text.BadInputException;
import java.util.List;
import org.junit.jupiter.api.Test;

final class OverviewTest {
    private final Simulation lab = Simulation.start(Settings.withSeed(7));

    @Test
    void whatIsWrongSurvivesTheCutAndTheRestCanBeReached() {
        run("""
                kubectl create namespace zoo
                kubectl -n zoo run crashing --image=busybox -- false
                kubectl -n zoo run done --image=busybox --restart=Never -- true
                kubectl -n zoo run fine --image=nginx:1.27 --port=80 --expose
                sleep 60
                kubectl create deployment web --image=nginx:1.27 --replicas=0
                kubectl patch deployment web -p '{"spec":{"replicas":2000,"template":{"spec":{"schedulingGates":[{"name":"a.b/c"}]}}}}'
                sleep 10
                """);

        JsonObject first = lab.overview();
        assertThat(first.object("counters").integer("pods")).isEqualTo(2003);
        assertThat(first.object("counters").integer("podsInTrouble")).isEqualTo(1);
        assertThat(names(first, "pods")).hasSize(Overview.MAX_PODS).startsWith("crashing");
        assertThat(first.integer("omittedPods")).isEqualTo(3);
        assertThat(names(focus("", "", 2000), "pods")).hasSize(3).endsWith("fine", "done");

        JsonObject zoo = focus("zoo", "", 0);
        assertThat(zoo.objects("pods"))
                .map(pod -> pod.string("health"))
                .containsExactly("failing", "finished", "healthy");
        assertThat(names(zoo, "services")).containsExactly("fine");
        assertThat(names(zoo, "workloads")).isEmpty();
        assertThat(zoo.strings("namespaces")).contains("default", "zoo");
        assertThat(names(focus("", " ZOO/ completed", 0), "pods")).containsExactly("done");
        assertThat(names(focus("", "is:troubled", 0), "pods")).containsExactly("crashing");
        assertThat(names(focus("", "\"fine\"", 0), "pods")).containsExactly("fine");
        assertThat(names(focus("", "\"fin\"", 0), "pods")).isEmpty();
        assertThat(names(focus("", "deployment", 0), "workloads")).containsExactly("web");
    }

    @Test
    void anInspectionFollowsItsObjectAndLeavesNoTrace() {
        run("kubectl run talker --image=busybox -- sh -c 'echo hello; sleep 9999'; sleep 20");
        String node = lab.inspect("pod/talker", "", "").object("pod").string("node");
        lab.drainEvents();
        lab.wantMessages(true);
        byte[] before = lab.snapshotBytes();

        assertThat(lab.inspect("po/talker", "", "logs").string("output")).isEqualTo("hello\n");
        assertThat(lab.inspect("pod/talker", "", "describe").string("output"))
                .isEqualTo(lab.fork().execute("kubectl describe pod talker").stdout());
        assertThat(lab.inspect("pod/talker", "", "").object("pod").string("status"))
                .isEqualTo("Running");
        assertThat(lab.inspect("node/node-1", "", "yaml").string("command"))
                .isEqualTo("kubectl get node/node-1 -o yaml");
        assertThat(lab.snapshotBytes()).isEqualTo(before);
        assertThat(lab.drainEvents()).isEmpty();

        lab.apply(new Input.InjectFault(
                Actor.ADMIN, JsonObject.of("type", "node-partition", "target", JsonObject.of("node", node))));
        assertThat(lab.inspect("pod/talker", "", "logs").string("output"))
                .doesNotContain("hello")
                .contains("Error from server");
        lab.apply(new Input.HealFault(Actor.ADMIN, "1"));
        run("kubectl create clusterrole 'a;echo $HOME' --verb=get --resource=pods");
        assertThat(lab.inspect("clusterrole/a;echo $HOME", "", "yaml").string("output"))
                .contains("name: a;echo $HOME");
        run("kubectl delete pod talker");
        assertThat(lab.inspect("pod/talker", "", "yaml")).isEqualTo(JsonObject.of("exists", false));
        assertThatThrownBy(() -> lab.inspect("talker", "", ""))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("KIND/NAME");
        assertThatThrownBy(() -> lab.inspect("pod/talker", "", "top"))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("view");
    }

    private void run(String script) {
        assertThat(lab.execute(script).stderr()).isEmpty();
    }

    private JsonObject focus(String namespace, String search, int skippedPods) {
        return lab.overview(new Focus(namespace, Search.of(search), skippedPods));
    }

    private static List<String> names(JsonObject overview, String list) {
        return overview.objects(list).stream().map(each -> each.string("name")).toList();
    }
}
