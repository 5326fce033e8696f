package dev.kubesim.engine.insight;

import com.google.common.base.Ascii;
import dev.kubesim.engine.apiserver.StoreReader;
import dev.kubesim.engine.model.KubeObject;
import dev.kubesim.engine.model.ObjectKey;
import dev.kubesim.engine.model.Pod;
import java.util.Optional;

/** Names a Pod's topmost controller, or else the Pod: "deployment/web", "pod/try", or "shop/statefulset/db". */
public final class WorkloadNames {
    /** Owner references can be written by hand, and so can form a ring. */
    private static final int MAX_DEPTH = 4;

    private WorkloadNames() {}

    public static String of(Pod pod, StoreReader store) {
        KubeObject top = pod;
        for (int depth = 0; depth < MAX_DEPTH; depth++) {
            top = controllerOf(top, store).orElse(top);
        }
        return within(pod.namespace(), Ascii.toLowerCase(top.kind()) + "/" + top.name());
    }

    static String within(String namespace, String name) {
        return namespace.equals("default") ? name : namespace + "/" + name;
    }

    private static Optional<KubeObject> controllerOf(KubeObject object, StoreReader store) {
        return object.controller()
                .flatMap(owner -> store.kindOf(owner.apiVersion(), owner.kind())
                        .flatMap(kind -> store.find(kind, new ObjectKey(object.namespace(), owner.name()))))
                .filter(object::isControlledBy)
                .map(KubeObject.class::cast);
    }
}
