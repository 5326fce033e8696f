package dev.kubesim.engine.model;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** One entry of a Pod's {@code spec.resourceClaims}. */
public record PodResourceClaim(Pod pod, JsonObject json) implements View {
    public static List<PodResourceClaim> of(Pod pod) {
        return pod.spec().array("resourceClaims").view(entry -> new PodResourceClaim(pod, entry));
    }

    /** The Pod's claims that have a name by now, each once. */
    public static List<ObjectKey> keysOf(Pod pod) {
        return of(pod).stream()
                .flatMap(entry -> entry.key().stream())
                .distinct()
                .toList();
    }

    public String name() {
        return json.string("name");
    }

    public String templateName() {
        return json.string("resourceClaimTemplateName");
    }

    /** Empty until a template's claim has been made. */
    public Optional<ObjectKey> key() {
        return Stream.concat(Stream.of(json), pod.status().objects("resourceClaimStatuses").stream())
                .filter(entry -> entry.string("name").equals(name()) && entry.has("resourceClaimName"))
                .map(entry -> new ObjectKey(pod.namespace(), entry.string("resourceClaimName")))
                .findFirst();
    }
}
