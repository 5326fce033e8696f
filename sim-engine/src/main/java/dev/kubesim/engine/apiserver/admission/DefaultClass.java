package dev.kubesim.engine.apiserver.admission;

import dev.kubesim.engine.apiserver.rules.AdmissionPlugin;
import dev.kubesim.engine.apiserver.rules.Write;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kind;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.Resource;
import java.util.Comparator;
import java.util.List;

/** Gives a claim or an Ingress that names no class the one that is marked as the default. */
final class DefaultClass implements AdmissionPlugin {
    static final DefaultClass STORAGE = new DefaultClass(
            Kinds.PERSISTENT_VOLUME_CLAIM,
            "storageClassName",
            "volume.beta.kubernetes.io/storage-class",
            Kinds.STORAGE_CLASS,
            List.of("storageclass.kubernetes.io/is-default-class", "storageclass.beta.kubernetes.io/is-default-class"));
    static final DefaultClass INGRESS = new DefaultClass(
            Kinds.INGRESS,
            "ingressClassName",
            "kubernetes.io/ingress.class",
            Kinds.INGRESS_CLASS,
            List.of("ingressclass.kubernetes.io/is-default-class"));

    /** Of several defaults the newest wins, and of those the first by name. */
    private static final Comparator<Resource> PREFERRED_FIRST =
            Comparator.comparingLong(Resource::createdAtMillis).reversed().thenComparing(Resource::name);

    private final Kind<?> kind;
    private final String field;
    private final String olderAnnotation;
    private final Kind<Resource> classKind;
    private final List<String> defaultMarks;

    private DefaultClass(
            Kind<?> kind, String field, String olderAnnotation, Kind<Resource> classKind, List<String> defaultMarks) {
        this.kind = kind;
        this.field = field;
        this.olderAnnotation = olderAnnotation;
        this.classKind = classKind;
        this.defaultMarks = defaultMarks;
    }

    @Override
    public boolean handles(Write write) {
        return Writes.creates(kind, write);
    }

    @Override
    public JsonObject mutate(JsonObject object, Write write) {
        if (object.at("metadata", "annotations").has(olderAnnotation)) {
            return object;
        }
        return write.store().list(classKind).stream()
                .filter(found -> defaultMarks.stream()
                        .anyMatch(mark -> found.annotations().string(mark).equals("true")))
                .min(PREFERRED_FIRST)
                .map(chosen -> object.update("spec", spec -> spec.withDefault(field, chosen.name())))
                .orElse(object);
    }
}
