package dev.kubesim.engine.apiserver.admission;

import com.google.common.collect.Iterables;
import dev.kubesim.engine.apiserver.kinds.pod.PodDefaults;
import dev.kubesim.engine.apiserver.rules.AdmissionPlugin;
import dev.kubesim.engine.apiserver.rules.Write;
import dev.kubesim.engine.kernel.RandomStream;
import dev.kubesim.engine.kernel.SystemComponent;
import dev.kubesim.engine.model.Container;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.JsonText;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.ObjectKey;
import dev.kubesim.engine.model.Pod;
import dev.kubesim.engine.model.Resource;
import dev.kubesim.engine.model.WellKnown;
import dev.kubesim.engine.text.GoStrings;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Gives a new Pod its ServiceAccount, that account's pull secrets, and a volume with its token. */
final class ServiceAccountAdmission implements AdmissionPlugin {
    private static final String VOLUME_PREFIX = "kube-api-access-";
    private static final String MOUNT_PATH = "/var/run/secrets/kubernetes.io/serviceaccount";
    private static final Json DEFAULT_ACCOUNT = Json.of("default");

    // Every Pod's volume and mounts are copies of these with another name, so they share all the rest.
    private static final JsonObject MOUNT = JsonObject.of("name", "", "readOnly", true, "mountPath", MOUNT_PATH);
    private static final JsonObject VOLUME = JsonText.parse("""
            {"name": "", "projected": {"defaultMode": 420, "sources": [
              {"serviceAccountToken": {"expirationSeconds": 3607, "path": "token"}},
              {"configMap": {"name": "kube-root-ca.crt", "items": [{"key": "ca.crt", "path": "ca.crt"}]}},
              {"downwardAPI": {"items": [
                {"path": "namespace", "fieldRef": {"apiVersion": "v1", "fieldPath": "metadata.namespace"}}]}}]}}
            """).asObject();

    @Override
    public boolean handles(Write write) {
        return Writes.creates(Kinds.POD, write);
    }

    @Override
    public JsonObject mutate(JsonObject pod, Write write) {
        if (pod.at("metadata", "annotations").has(Pod.MIRROR)) {
            return pod;
        }
        JsonObject spec = pod.object("spec");
        if (spec.string("serviceAccountName").isEmpty()) {
            spec = spec.with("serviceAccountName", DEFAULT_ACCOUNT).with("serviceAccount", DEFAULT_ACCOUNT);
        }
        ObjectKey key = new ObjectKey(write.key().namespace(), spec.string("serviceAccountName"));
        JsonObject account = write.store()
                .find(Kinds.SERVICE_ACCOUNT, key)
                .or(() -> awaited(key, write))
                .orElseThrow(() -> Writes.forbidden(
                        pod,
                        write,
                        "error looking up service account " + key + ": serviceaccount " + GoStrings.quote(key.name())
                                + " not found"))
                .json();
        if (spec.bool("automountServiceAccountToken", account.bool("automountServiceAccountToken", true))) {
            spec = withToken(spec, write);
        }
        if (spec.array("imagePullSecrets").isEmpty()) {
            spec = spec.withUnlessEmpty("imagePullSecrets", account.array("imagePullSecrets"));
        }
        return pod.with("spec", spec);
    }

    /** Kubernetes waits up to two seconds for a missing "default", and a controller that is running makes it in time. */
    private static Optional<Resource> awaited(ObjectKey key, Write write) {
        boolean isComing = key.name().equals(DEFAULT_ACCOUNT.asText())
                && !write.kernel().outages().isStopped(SystemComponent.SERVICE_ACCOUNTS);
        return isComing ? Optional.of(new Resource(Kinds.SERVICE_ACCOUNT.newObject(key))) : Optional.empty();
    }

    /** An account with this annotation limits its Pods to the Secrets that it lists. */
    @Override
    public void validate(JsonObject object, Write write) {
        Pod pod = new Pod(object);
        write.store()
                .find(
                        Kinds.SERVICE_ACCOUNT,
                        new ObjectKey(pod.namespace(), pod.spec().string("serviceAccountName")))
                .filter(account -> account.annotations()
                        .string(WellKnown.ENFORCE_MOUNTABLE_SECRETS)
                        .equals("true"))
                .flatMap(account -> unlistedSecret(pod, account)
                        .map(use -> use + " is not allowed because service account " + account.name()
                                + " does not reference that secret"))
                .ifPresent(cause -> {
                    throw Writes.forbidden(object, write, cause);
                });
    }

    private static Optional<String> unlistedSecret(Pod pod, Resource account) {
        List<String> listed = account.json().array("secrets").view(secret -> secret.string("name"));
        Map<String, String> uses = new LinkedHashMap<>();
        pod.volumes()
                .forEach(volume -> uses.putIfAbsent(
                        volume.object("secret").string("secretName"), "volume with secret.secretName"));
        for (Container container : Iterables.concat(pod.initContainers(), pod.containers())) {
            String subject = "container " + container.name() + " with ";
            container
                    .json()
                    .objects("env")
                    .forEach(variable -> uses.putIfAbsent(
                            variable.at("valueFrom", "secretKeyRef").string("name"),
                            subject + "envVar " + variable.string("name") + " referencing secret.secretName"));
            container
                    .json()
                    .objects("envFrom")
                    .forEach(source -> uses.putIfAbsent(
                            source.object("secretRef").string("name"),
                            subject + "envFrom referencing secret.secretName"));
        }
        return uses.keySet().stream()
                .filter(name -> !name.isEmpty() && !listed.contains(name))
                .findFirst()
                .map(name -> uses.get(name) + "=" + GoStrings.quote(name));
    }

    private static JsonObject withToken(JsonObject spec, Write write) {
        Optional<String> existing = spec.objects("volumes").stream()
                .map(volume -> volume.string("name"))
                .filter(name -> name.startsWith(VOLUME_PREFIX))
                .findFirst();
        Json name = Json.of(existing.orElseGet(() ->
                VOLUME_PREFIX + write.kernel().random("token-volumes").nextString(RandomStream.SAFE_ALPHABET, 5)));
        JsonObject mount = MOUNT.with("name", name);
        JsonObject mounted = PodDefaults.eachContainer(
                spec,
                container -> mountsToken(container)
                        ? container
                        : container.with(
                                "volumeMounts", container.array("volumeMounts").plus(mount)));
        return existing.isPresent() || mounted.equals(spec)
                ? mounted
                : mounted.with("volumes", spec.array("volumes").plus(VOLUME.with("name", name)));
    }

    private static boolean mountsToken(JsonObject container) {
        return container.objects("volumeMounts").stream()
                .anyMatch(mount -> mount.string("mountPath").equals(MOUNT_PATH));
    }
}
