package dev.kubesim.engine.controller.volume;

import dev.kubesim.engine.apiserver.Api;
import dev.kubesim.engine.controller.Controller;
import dev.kubesim.engine.controller.Metadata;
import dev.kubesim.engine.controller.Outcome;
import dev.kubesim.engine.controller.Watch;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kind;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.ObjectKey;
import dev.kubesim.engine.model.Resource;
import dev.kubesim.engine.model.WellKnown;
import java.util.List;
import java.util.stream.Stream;

/** Lets a deleted VolumeAttributesClass go once no claim or volume names it. */
public final class AttributesClassProtectionController implements Controller {
    private static final List<Kind<Resource>> USERS = List.of(Kinds.PERSISTENT_VOLUME_CLAIM, Kinds.PERSISTENT_VOLUME);

    @Override
    public String name() {
        return "volumeattributesclass-protection-controller";
    }

    @Override
    public List<Watch> watches() {
        Watch.Mapper toClass = (change, store, keys) -> change.versions().stream()
                .map(AttributesClassProtectionController::classOf)
                .filter(key -> !key.name().isEmpty())
                .forEach(keys);
        return Stream.concat(
                        Stream.of(Watch.self(Kinds.VOLUME_ATTRIBUTES_CLASS)),
                        USERS.stream().map(kind -> new Watch(kind, toClass)))
                .toList();
    }

    @Override
    public Outcome reconcile(ObjectKey key, Api api) {
        api.find(Kinds.VOLUME_ATTRIBUTES_CLASS, key)
                .filter(found -> found.isTerminating()
                        && USERS.stream()
                                .flatMap(kind -> api.list(kind).stream())
                                .noneMatch(user -> classOf(user.json()).equals(key)))
                .ifPresent(idle -> api.update(
                        Kinds.VOLUME_ATTRIBUTES_CLASS,
                        Metadata.withoutFinalizer(idle, WellKnown.ATTRIBUTES_CLASS_FINALIZER)));
        return Outcome.done();
    }

    private static ObjectKey classOf(JsonObject user) {
        return ObjectKey.clusterScoped(user.object("spec").string("volumeAttributesClassName"));
    }
}
