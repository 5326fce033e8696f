package dev.kubesim.engine.node.kubelet;

import com.google.common.collect.Lists;
import dev.kubesim.engine.apiserver.ApiException;
import dev.kubesim.engine.apiserver.StoreReader;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonArray;
import dev.kubesim.engine.model.JsonBoolean;
import dev.kubesim.engine.model.JsonNumber;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kind;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.ObjectKey;
import dev.kubesim.engine.model.Pod;
import dev.kubesim.engine.model.Resource;
import dev.kubesim.engine.text.Bytes;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * The files of a ConfigMap, Secret, downward API or projected volume. They are held as a tree that shares its text with
 * the objects it came from: by path, {@code [mode, content, whether that is base64]}.
 */
final class Projection {
    private static final List<String> SOURCES = List.of("configMap", "secret", "downwardAPI");
    private static final int DEFAULT_MODE = 0644;
    private static final int MAX_FILES = 50_000;
    private static final int MAX_FAILURES = 10;

    private final PodPass pass;
    private final StoreReader store;
    private final Wakeups wakeups;
    private final int defaultMode;
    private final SortedMap<String, Json> files = new TreeMap<>();

    private Projection(PodPass pass, StoreReader store, Wakeups wakeups, int defaultMode) {
        this.pass = pass;
        this.store = store;
        this.wakeups = wakeups;
        this.defaultMode = defaultMode;
    }

    /** The volume's sources, in the form that a projected volume lists them. Empty for any other kind of volume. */
    static List<JsonObject> sourcesOf(JsonObject volume) {
        return volume.has("projected")
                ? volume.object("projected").objects("sources")
                : SOURCES.stream().filter(volume::has).map(unused -> volume).toList();
    }

    static boolean isProjected(JsonObject volume) {
        return volume.has("projected") || SOURCES.stream().anyMatch(volume::has);
    }

    /** The ConfigMaps and Secrets that a volume reads, as {@link #subject} names them. */
    static Stream<String> subjectsOf(Pod pod, JsonObject volume) {
        return sourcesOf(volume).stream()
                .filter(source -> source.has("configMap") || source.has("secret"))
                .map(source -> subject(kindOf(source), new ObjectKey(pod.namespace(), nameIn(source))));
    }

    static String subject(Kind<?> kind, ObjectKey key) {
        return kind.name() + " " + key;
    }

    static JsonObject of(PodPass pass, JsonObject volume, StoreReader store, Wakeups wakeups) throws Blocked {
        int defaultMode = Stream.concat(Stream.of("projected"), SOURCES.stream())
                .filter(volume::has)
                .findFirst()
                .map(kind -> volume.object(kind).integer("defaultMode", DEFAULT_MODE))
                .orElse(DEFAULT_MODE);
        Projection projection = new Projection(pass, store, wakeups, defaultMode);
        Set<String> failures = new LinkedHashSet<>();
        for (JsonObject source : sourcesOf(volume)) {
            try {
                projection.addSource(source);
            } catch (Blocked blocked) {
                failures.add(blocked.obstacle().message());
            }
            if (failures.size() == MAX_FAILURES || pass.projectedFiles() > MAX_FILES) {
                break;
            }
        }
        if (!failures.isEmpty()) {
            String all = String.join(", ", failures);
            throw Blocked.mount(failures.size() == 1 ? all : "[" + all + "]");
        }
        return JsonObject.copyOf(projection.files);
    }

    static int modeOf(Json file) {
        return (int) ((JsonNumber) file.asArray().get(0)).longValue();
    }

    static Bytes contentOf(Json file) {
        String text = file.asArray().get(1).asText();
        return file.asArray().get(2) == JsonBoolean.TRUE ? KeyedData.decode(text) : Bytes.utf8(text);
    }

    /** Where a real node keeps the volume. */
    static String folderOf(Pod pod, JsonObject volume) {
        String plugin = volume.has("configMap")
                ? "configmap"
                : volume.has("secret") ? "secret" : volume.has("downwardAPI") ? "downward-api" : "projected";
        return VolumeLocation.folderOf(pod, plugin, volume.string("name"));
    }

    private static Kind<Resource> kindOf(JsonObject source) {
        return source.has("secret") ? Kinds.SECRET : Kinds.CONFIG_MAP;
    }

    private static JsonObject referenceIn(JsonObject source) {
        return source.object(source.has("secret") ? "secret" : "configMap");
    }

    private static String nameIn(JsonObject source) {
        return referenceIn(source).string("secretName", referenceIn(source).string("name"));
    }

    private void addSource(JsonObject source) throws Blocked {
        if (source.has("configMap") || source.has("secret")) {
            addKeys(source);
        } else if (source.has("downwardAPI")) {
            addFields(source.object("downwardAPI"));
        } else if (source.has("serviceAccountToken")) {
            addToken(source.object("serviceAccountToken"));
        }
    }

    private void addKeys(JsonObject source) throws Blocked {
        JsonObject reference = referenceIn(source);
        KeyedData data =
                KeyedData.find(store, pass.pod, kindOf(source), nameIn(source)).orElse(null);
        if (data == null) {
            if (!reference.bool("optional")) {
                throw Blocked.mount(KeyedData.notFound(kindOf(source), nameIn(source)));
            }
            return;
        }
        List<String> keys = data.allKeys();
        List<JsonObject> items = reference.array("items").isEmpty()
                ? Lists.transform(keys, key -> JsonObject.of("key", key, "path", key))
                : reference.objects("items");
        for (JsonObject item : items) {
            String key = item.string("key");
            if (Collections.binarySearch(keys, key) >= 0) {
                add(item, data.stored(key), data.isBase64(key));
            } else if (!reference.bool("optional")) {
                throw Blocked.mount((source.has("secret")
                                ? "references non-existent secret key: "
                                : "configmap references non-existent config key: ")
                        + key);
            }
        }
    }

    private void addFields(JsonObject source) throws Blocked {
        for (JsonObject item : source.objects("items")) {
            String text = item.has("fieldRef")
                    ? DownwardApi.field(pass, item.object("fieldRef").string("fieldPath"))
                    : DownwardApi.resource(pass, item.object("resourceFieldRef"));
            add(item, Json.of(text), false);
        }
    }

    /** A token is renewed when four fifths of its life have passed (pkg/kubelet/token). */
    private void addToken(JsonObject source) throws Blocked {
        Pod pod = pass.pod;
        long seconds = source.longInteger("expirationSeconds", 3600);
        JsonObject spec = JsonObject.of(
                "expirationSeconds",
                seconds,
                "audiences",
                source.has("audience") ? List.of(source.string("audience")) : null,
                "boundObjectRef",
                JsonObject.of("apiVersion", "v1", "kind", "Pod", "name", pod.name(), "uid", pod.uid()));
        if (!pass.canReachApi()) {
            throw Blocked.mount("failed to fetch token: the API server cannot be reached");
        }
        try {
            JsonObject answer = pass.kubelet
                    .api()
                    .createSubresource(
                            Kinds.SERVICE_ACCOUNT,
                            new ObjectKey(pod.namespace(), pod.spec().string("serviceAccountName", "default")),
                            "token",
                            JsonObject.of(
                                    "apiVersion", "authentication.k8s.io/v1", "kind", "TokenRequest", "spec", spec));
            add(source, answer.object("status").get("token"), false);
            wakeups.wake(Wakeup.Task.REFRESH, pod.uid(), Grace.deadline(pass.now, seconds * 4 / 5));
        } catch (ApiException refusal) {
            throw Blocked.mount("failed to fetch token: " + refusal.getMessage());
        }
    }

    private void add(JsonObject item, Json content, boolean isBase64) throws Blocked {
        if (pass.countProjectedFile() > MAX_FILES) {
            throw Blocked.mount("KubeSim projects at most " + MAX_FILES + " files into one Pod");
        }
        files.put(item.string("path"), JsonArray.of(item.integer("mode", defaultMode), content, isBase64));
    }
}
