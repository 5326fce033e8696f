package dev.kubesim.engine.node.kubelet;

import dev.kubesim.engine.apiserver.StoreReader;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.JsonText;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.ObjectKey;
import dev.kubesim.engine.model.Pod;
import dev.kubesim.engine.model.Resource;
import dev.kubesim.engine.text.BadInputException;
import java.util.ArrayList;
import java.util.List;

/** Reads the logins in a Pod's {@code imagePullSecrets}. */
final class PullSecrets {
    private final StoreReader store;

    PullSecrets(StoreReader store) {
        this.store = store;
    }

    /** Each "user:password" that the Pod has for this registry. */
    List<String> loginsFor(Pod pod, String host) {
        List<String> logins = new ArrayList<>();
        for (JsonObject reference : pod.spec().objects("imagePullSecrets")) {
            store.find(Kinds.SECRET, new ObjectKey(pod.namespace(), reference.string("name")))
                    .map(PullSecrets::servers)
                    .orElse(JsonObject.EMPTY)
                    .forEach((server, entry) -> {
                        if (hostOf(server).equals(host)) {
                            logins.add(login(entry.asObject()));
                        }
                    });
        }
        return logins;
    }

    /** The names of those that do not exist. */
    List<String> missingFor(Pod pod) {
        return pod.spec().objects("imagePullSecrets").stream()
                .map(reference -> reference.string("name"))
                .filter(name -> store.find(Kinds.SECRET, new ObjectKey(pod.namespace(), name))
                        .isEmpty())
                .toList();
    }

    private static JsonObject servers(Resource secret) {
        JsonObject data = secret.json().object("data");
        try {
            return switch (secret.json().string("type")) {
                case "kubernetes.io/dockerconfigjson" ->
                    JsonText.parse(decode(data.string(".dockerconfigjson")))
                            .asObject()
                            .object("auths");
                case "kubernetes.io/dockercfg" ->
                    JsonText.parse(decode(data.string(".dockercfg"))).asObject();
                default -> JsonObject.EMPTY;
            };
        } catch (BadInputException malformed) {
            return JsonObject.EMPTY;
        }
    }

    private static String hostOf(String server) {
        String host = server.replaceFirst("^https?://", "").replaceFirst("/.*", "");
        return host.equals("index.docker.io") ? "docker.io" : host;
    }

    private static String login(JsonObject entry) {
        return entry.has("auth")
                ? decode(entry.string("auth"))
                : entry.string("username") + ":" + entry.string("password");
    }

    private static String decode(String base64) {
        return KeyedData.decode(base64).text();
    }
}
