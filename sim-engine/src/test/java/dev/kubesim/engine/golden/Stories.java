package dev.kubesim.engine.golden;

import static dev.kubesim.engine.golden.Recording.resource;
import static dev.kubesim.engine.golden.Recording.yaml;

import com.google.common.collect.ImmutableMap;
import dev.kubesim.engine.apiserver.ApiRequest;
import dev.kubesim.engine.apiserver.UserInfo;
import dev.kubesim.engine.cluster.CommandUpdate;
import dev.kubesim.engine.cluster.Input;
import dev.kubesim.engine.cluster.ScenarioInput;
import dev.kubesim.engine.kernel.Actor;
import dev.kubesim.engine.kernel.Settings;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.scenario.Progress;
import dev.kubesim.engine.scenario.Scenario;
import dev.kubesim.engine.scenario.Stage;
import dev.kubesim.engine.text.Bytes;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/**
 * Labs that between them pass through all that the engine stores. Nothing disturbs the Pods of the namespace "default",
 * so none of their containers may ever restart.
 */
public final class Stories implements Consumer<BiConsumer<String, byte[]>> {
    @Override
    public void accept(BiConsumer<String, byte[]> files) {
        Settings settings = Settings.withSeed(7);
        commands(new Recording("commands", settings.withNodes(2, Settings.NodeSize.DEFAULT), files));
        controllers(new Recording(
                "controllers",
                settings.withNodes(1, Settings.NodeSize.DEFAULT)
                        .withTimers(ImmutableMap.of("hpaSyncSeconds", 10))
                        .withFeatureGates(ImmutableMap.of("DRADeviceTaints", true)),
                files));
        Settings runningUnknownImages =
                new Settings(7, settings.startMillis(), 3, settings.node(), ImmutableMap.of(), ImmutableMap.of(), true);
        faults(new Recording("faults", runningUnknownImages, files));
    }

    private static void commands(Recording lab) {
        lab.apply(new Input.SetQuota(10, 10_000, 64 << 20));
        lab.apply(new Input.WriteFile(Actor.ADMIN, ".bashrc", Bytes.utf8(resource("commands-functions.sh"))));
        lab.apply(new Input.WriteFile(Actor.ADMIN, "junk", Bytes.EMPTY));
        lab.apply(new Input.DeleteFile(Actor.ADMIN, "junk"));
        lab.run(resource("commands-before.sh"));
        scenario(lab);

        List<String> blocked = resource("commands-blocked.sh").lines().toList();
        blocked.forEach(line -> lab.start("default", "(set -e; " + line + ")", false));
        long typed = lab.start("typed", "is \"$(bash 2> /dev/null)\" 42", true);
        long confirming = lab.start("confirming", "kubectl delete -i configmap doomed", true);
        long interrupted = lab.start("interrupted", "trap 'exit 0' INT; sleep 999 & wait; false", false);
        lab.start("vi", "vi notes.txt && is \"$(cat notes.txt)\" edited", false);
        lab.start("edit", "kubectl edit configmap edited", false);
        lab.apply(new Input.StartPodExec(
                Actor.student("kim"),
                ApiRequest.of("POST", "/api/v1/namespaces/default/pods/box/exec", UserInfo.ADMIN)
                        .withQuery("command", "sleep\n60")
                        .withQuery("stdout", "true")));
        lab.apply(new Input.StartPodExec(
                Actor.student("kim"),
                ApiRequest.of("GET", "/api/v1/namespaces/victims/pods/ending/log", UserInfo.ADMIN)
                        .withQuery("follow", "true")));
        lab.pass(0.5);
        lab.apply(new ScenarioInput.AnswerHint(new Stage.HintAnswer("Look closer", false)));
        lab.apply(new Input.WriteStdin(Actor.ADMIN, typed, Bytes.utf8("echo $((6 *\n"), false));
        lab.pass(30);

        lab.apply(new Input.WriteStdin(Actor.ADMIN, typed, Bytes.utf8("7))\n"), true));
        lab.apply(new Input.WriteStdin(Actor.ADMIN, confirming, Bytes.utf8("y\n"), true));
        lab.apply(new Input.Interrupt(Actor.ADMIN, interrupted));
        lab.apply(new Input.FinishEdit(Actor.student("kim"), lab.edit("notes").id(), "edited\n"));
        CommandUpdate.Edit edit = lab.edit("kubectl-edit");
        lab.apply(new Input.FinishEdit(
                Actor.student("kim"), edit.id(), edit.content().replace("colour: red", "colour: blue")));
        lab.pass(30);
        lab.run(resource("commands-release.sh"));
        lab.pass(70);
        lab.run(resource("commands-after.sh"));
        lab.finish();
    }

    private static void scenario(Recording lab) {
        Progress.Entry objective = new Progress.Entry(
                "scale",
                "Scale up",
                Progress.Status.OPEN,
                10,
                "too few",
                30,
                lab.now(),
                List.of(),
                2,
                "",
                false,
                0,
                List.of(),
                null,
                Progress.Trial.NONE);
        lab.apply(new ScenarioInput.ShowProgress(
                new Progress("A lab", 0, 10, List.of(objective), List.of(), false, false)));
        lab.apply(new ScenarioInput.Announce(new Actor("teacher", Actor.Role.INSTRUCTOR), "Grüß euch"));
        lab.apply(new ScenarioInput.Report("It has begun", JsonObject.of("kind", "started")));
        lab.apply(new ScenarioInput.ScheduleIncident("late", lab.now() + 3_600_000));
        lab.apply(new ScenarioInput.FireIncident(
                "early",
                new Scenario.Happening("Something is up", JsonObject.EMPTY, "sleep 50; kubectl apply -f left.yaml"),
                JsonObject.of("left.yaml", "{apiVersion: v1, kind: ConfigMap, metadata: {name: left}}")));
    }

    private static void controllers(Recording lab) {
        lab.apply(new Input.AddImage(Actor.ADMIN, yaml(resource("image.yaml"))));
        lab.apply(new Input.WriteFile(Actor.ADMIN, "all.yaml", Bytes.utf8(resource("controllers.yaml"))));
        lab.apply(new Input.SkipRevisions(5000));
        lab.apply(new Input.KubernetesWrite(
                Actor.student("kim"),
                ApiRequest.of("POST", "/api/v1/namespaces", UserInfo.ADMIN)
                        .withBody(yaml("{apiVersion: v1, kind: Namespace, metadata: {name: victims}}"))));
        lab.run("kubectl apply -f all.yaml");
        lab.apply(new Input.SetTraffic(Actor.ADMIN, "visitors", "http://web/", 5));
        lab.pass(20);
        lab.run(resource("controllers-changes.sh"));
        lab.apply(new Input.RemoveTraffic(Actor.ADMIN, "visitors"));
        lab.pass(60);
        lab.run(resource("controllers-after.sh"));
        lab.finish();
    }

    private static void faults(Recording lab) {
        lab.apply(new Input.WriteFile(Actor.ADMIN, "all.yaml", Bytes.utf8(resource("faults-cluster.yaml"))));
        lab.run(
                "kubectl create namespace victims; kubectl apply -f all.yaml; kubectl wait pod --all -A --for=condition=Ready");
        lab.apply(new Input.SetTraffic(Actor.ADMIN, "visitors", "http://web/", 5));
        for (JsonObject fault : yaml(resource("faults.yaml")).objects("faults")) {
            if (fault.has("pass")) {
                lab.pass(fault.integer("pass"));
            } else if (fault.has("heal")) {
                lab.apply(new Input.HealFault(Actor.student("kim"), fault.string("heal")));
            } else {
                lab.apply(new Input.InjectFault(Actor.student("kim"), fault));
            }
        }
        lab.run(resource("faults-after.sh"));
        lab.finish();
    }
}
