package dev.kubesim.engine.apiserver.admission;

import dev.kubesim.engine.apiserver.rules.AdmissionPlugin;
import dev.kubesim.engine.apiserver.rules.Write;
import dev.kubesim.engine.model.DefaultClasses;
import dev.kubesim.engine.model.Ingress;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kind;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.Resource;
import dev.kubesim.engine.model.StorageObject;

/** Gives a claim or an Ingress that names no class the one that is marked as the default. */
final class DefaultClass implements AdmissionPlugin {
    static final DefaultClass STORAGE = new DefaultClass(
            Kinds.PERSISTENT_VOLUME_CLAIM, "storageClassName", StorageObject.CLASS_ANNOTATION, Kinds.STORAGE_CLASS);
    static final DefaultClass INGRESS =
            new DefaultClass(Kinds.INGRESS, "ingressClassName", Ingress.CLASS_ANNOTATION, Kinds.INGRESS_CLASS);

    private final Kind<?> kind;
    private final String field;
    private final String olderAnnotation;
    private final Kind<Resource> classKind;

    private DefaultClass(Kind<?> kind, String field, String olderAnnotation, Kind<Resource> classKind) {
        this.kind = kind;
        this.field = field;
        this.olderAnnotation = olderAnnotation;
        this.classKind = classKind;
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
        return DefaultClasses.choose(write.store().list(classKind))
                .map(chosen -> object.update("spec", spec -> spec.withDefault(field, chosen.name())))
                .orElse(object);
    }
}
