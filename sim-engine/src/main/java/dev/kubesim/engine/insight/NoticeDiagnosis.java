package dev.kubesim.engine.insight;

import dev.kubesim.engine.apiserver.StoreReader;
import dev.kubesim.engine.kernel.Notice;
import dev.kubesim.engine.kernel.Notices;
import dev.kubesim.engine.kernel.ObjectRef;
import dev.kubesim.engine.model.Event;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.KubeObject;
import dev.kubesim.engine.model.Resource;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** The notices that bear on a diagnosis, each message once. They are no causes: what has one may well be healthy. */
final class NoticeDiagnosis {
    private static final int MAX_SHOWN = 100;

    private NoticeDiagnosis() {}

    static List<JsonObject> ofCluster(Sources sources) {
        return shown(listed(sources));
    }

    /** Those of the object, of what it owns, and of the objects in its chains of causes. */
    static List<JsonObject> of(Resource object, List<Cause> causes, Sources sources) {
        Set<String> uids = new LinkedHashSet<>();
        addFamily(object, uids, sources.store());
        Set<ObjectRef> blamed = new LinkedHashSet<>();
        causes.forEach(cause -> addObjects(cause, blamed));
        blamed.remove(ObjectRef.to(object));
        // The list outlasts the Events, and the Events have the objects that are too many for the list.
        Stream<Notice> recent = sources.store().list(Event.KIND, object.namespace()).stream()
                .filter(event -> event.reason().equals(Notices.REASON))
                .map(NoticeDiagnosis::noticeIn);
        return shown(Stream.concat(listed(sources), recent)
                .filter(notice -> uids.contains(notice.uid()) || blamed.contains(notice.object())));
    }

    private static Stream<Notice> listed(Sources sources) {
        return sources.kernel().notices().listed().stream().filter(notice -> !notice.backstage());
    }

    private static Notice noticeIn(Event event) {
        JsonObject about = event.involvedObject();
        ObjectRef object = new ObjectRef(about.string("kind"), about.string("namespace"), about.string("name"));
        return new Notice(0, object, about.string("uid"), event.message(), 1, false);
    }

    private static void addFamily(KubeObject owner, Set<String> uids, StoreReader store) {
        if (uids.add(owner.uid())) {
            store.ownedBy(owner, Kinds.POD).forEach(pod -> uids.add(pod.uid()));
            store.ownedBy(owner, Kinds.REPLICA_SET).forEach(set -> addFamily(set, uids, store));
            store.ownedBy(owner, Kinds.JOB).forEach(job -> addFamily(job, uids, store));
        }
    }

    private static void addObjects(Cause cause, Set<ObjectRef> objects) {
        objects.add(cause.object());
        cause.because().forEach(deeper -> addObjects(deeper, objects));
    }

    private static List<JsonObject> shown(Stream<Notice> notices) {
        Map<String, Notice> byMessage = new LinkedHashMap<>();
        notices.forEach(notice -> byMessage.putIfAbsent(notice.message(), notice));
        return byMessage.values().stream()
                .limit(MAX_SHOWN)
                .map(notice -> notice.toJson().with("reason", Notices.REASON))
                .toList();
    }
}
