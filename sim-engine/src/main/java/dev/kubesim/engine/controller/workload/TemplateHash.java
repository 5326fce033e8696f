package dev.kubesim.engine.controller.workload;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kubesim.engine.kernel.RandomStream;
import dev.kubesim.engine.model.JsonObject;

/**
 * The suffix that names a template's ReplicaSet or ControllerRevision: FNV-32a, in the alphabet of generated names.
 * Kubernetes hashes a dump of its Go structs and we hash JSON, so the suffixes look alike but are not the same.
 */
public final class TemplateHash {
    private static final int FNV_OFFSET_BASIS = 0x811C9DC5;
    private static final int FNV_PRIME = 0x01000193;

    private TemplateHash() {}

    public static String of(JsonObject template, int collisions) {
        int hash = FNV_OFFSET_BASIS;
        for (byte octet : (template + (collisions == 0 ? "" : "#" + collisions)).getBytes(UTF_8)) {
            hash = (hash ^ (octet & 0xFF)) * FNV_PRIME;
        }
        StringBuilder encoded = new StringBuilder();
        Integer.toUnsignedString(hash)
                .chars()
                .forEach(digit ->
                        encoded.append(RandomStream.SAFE_ALPHABET.charAt(digit % RandomStream.SAFE_ALPHABET.length())));
        return encoded.toString();
    }
}
