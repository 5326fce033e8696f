package dev.kubesim.engine.node.kubelet;

import com.google.common.base.Ascii;
import com.google.common.base.Utf8;
import dev.kubesim.engine.apiserver.StoreReader;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kind;
import dev.kubesim.engine.model.ObjectKey;
import dev.kubesim.engine.model.Pod;
import dev.kubesim.engine.model.Resource;
import dev.kubesim.engine.text.Bytes;
import java.util.Base64;
import java.util.List;
import java.util.Optional;

/** The keys and values of a ConfigMap or a Secret. */
record KeyedData(Resource object) {
    static Optional<KeyedData> find(StoreReader store, Pod pod, Kind<Resource> kind, String name) {
        return store.find(kind, new ObjectKey(pod.namespace(), name)).map(KeyedData::new);
    }

    static String notFound(Kind<Resource> kind, String name) {
        return Ascii.toLowerCase(kind.name()) + " \"" + name + "\" not found";
    }

    /** Empty for what is not base64. */
    static Bytes decode(String base64) {
        try {
            return Bytes.copyOf(Base64.getMimeDecoder().decode(base64));
        } catch (IllegalArgumentException malformed) {
            return Bytes.EMPTY;
        }
    }

    /** The keys that may become variables. */
    List<String> textKeys() {
        return object.json().object("data").keys();
    }

    List<String> allKeys() {
        return object.json()
                .object("data")
                .withAll(object.json().object("binaryData"))
                .keys();
    }

    Json stored(String key) {
        JsonObject data = object.json().object("data");
        return data.has(key)
                ? data.get(key)
                : object.json().object("binaryData").get(key);
    }

    boolean isBase64(String key) {
        return object.kind().equals("Secret") || !object.json().object("data").has(key);
    }

    /** A variable must be text to reach the runtime, which a Secret's value is not if someone forgot to encode it. */
    String text(String key) throws Blocked {
        if (!isBase64(key)) {
            return stored(key).asText();
        }
        Bytes value = decode(stored(key).asText());
        if (!Utf8.isWellFormed(value.toArray())) {
            throw new Blocked(
                    "CreateContainerError", "grpc: error while marshaling: string field contains invalid UTF-8");
        }
        return value.text();
    }
}
