package dev.kubesim.engine.keys;

import dev.kubesim.engine.apiserver.StoreReader;
import dev.kubesim.engine.apiserver.rules.FieldErrors;
import dev.kubesim.engine.apiserver.validation.Field;
import dev.kubesim.engine.model.Container;
import dev.kubesim.engine.model.Deployment;
import dev.kubesim.engine.model.Job;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.KubeObject;
import dev.kubesim.engine.model.Pod;
import dev.kubesim.engine.model.Resource;
import dev.kubesim.engine.model.Service;
import java.util.List;
import java.util.stream.Stream;

/** Mistakes for {@link KeysTest} to find, each beside a right use of the same form. Nothing runs this. */
final class Planted {
    record Node(JsonObject json) implements KubeObject {
        boolean inView() {
            return spec().bool("unschedulable") || spec().bool("unscheduable");
        }
    }

    private Planted() {}

    static String inAnyTree(JsonObject tree) {
        return tree.string("nodeName") + tree.string("nodename");
    }

    static String atTheWrongPlace(Pod pod) {
        return pod.status().string("podIP") + pod.spec().string("hostIP");
    }

    static String inAnyKind(JsonObject object) {
        return object.object("metadata").string("uid")
                + object.object("metadata").string("phase");
    }

    static String asTheWrongType(Pod pod) {
        return pod.spec().integer("priority") + pod.spec().string("priority");
    }

    static JsonObject inAPath(Deployment deployment) {
        return deployment
                .spec()
                .at("template", "spec", "affinity")
                .withAll(deployment.spec().at("template", "affinity"));
    }

    static boolean inALambda(StoreReader store) {
        return store.list(Kinds.SECRET).stream()
                .map(Resource::json)
                .anyMatch(secret -> secret.has("data") || secret.has("binaryData"));
    }

    static int throughAHelper(Pod pod, Job job) {
        return count(pod.spec(), "volumes") + count(job.status(), "conditions") + count(job.status(), "containers");
    }

    private static int count(JsonObject holder, String key) {
        return holder.array(key).size();
    }

    static boolean fromAList(Container container) {
        return Stream.of("livenessProbe", "readynessProbe").anyMatch(container.json()::has);
    }

    static void inValidation(Service service, FieldErrors errors) {
        Field.root(service.json(), errors)
                .at("spec")
                .at("ports")
                .items()
                .forEach(port -> port.at("containerPort").required());
    }

    static JsonObject inAWrite(Pod pod) {
        return pod.json().update("spec", spec -> spec.with("hostname", "a").with("subDomain", "b"));
    }

    static JsonObject inANewObject(Pod pod) {
        return pod.json().with("status", JsonObject.of("phase", "Failed", "raeson", "Evicted"));
    }

    static JsonObject deepInANewObject() {
        return Kinds.SECRET.newObject(
                JsonObject.of("ownerReferences", List.of(JsonObject.of("uid", "1", "controler", true))));
    }

    static String ofAMapOrNot(Pod pod, boolean label) {
        return (label ? pod.labels() : pod.spec()).string("schedulername");
    }

    static String ofTheUsersOwn(Pod pod) {
        return pod.labels().string("anything")
                + pod.spec().object("nodeSelector").string("at-all");
    }
}
