package dev.kubesim.engine.apiserver.client;

import dev.kubesim.engine.apiserver.Api;
import dev.kubesim.engine.apiserver.Component;
import dev.kubesim.engine.apiserver.UserInfo;
import dev.kubesim.engine.kernel.Notices;
import dev.kubesim.engine.kernel.ObjectRef;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Resource;
import java.util.List;

/** Writes notices as Events. They are neither combined nor throttled, so that each can be read whole. */
public final class NoticeEvents implements Notices.Events {
    public static final Component SOURCE =
            new Component("kubesim", "", "apiserver", "kubesim", UserInfo.serviceAccount("kube-system", "kubesim"));

    private static final int MAX_PER_OBJECT = 25;

    private final EventRecorder recorder;
    private final Api api;

    public NoticeEvents(EventRecorder recorder, Api api) {
        this.recorder = recorder;
        this.api = api;
    }

    @Override
    public boolean isDue(Notices.Delivery delivery) {
        Occurrence occurrence = occurrenceOf(delivery);
        List<JsonObject> written = recorder.streamOf(occurrence);
        return written.size() < MAX_PER_OBJECT && written.stream().noneMatch(occurrence::isRepeatOf);
    }

    @Override
    public void write(Notices.Delivery delivery) {
        if (isDue(delivery)) {
            recorder.writeNew(api, occurrenceOf(delivery));
        }
    }

    private static Occurrence occurrenceOf(Notices.Delivery delivery) {
        ObjectRef object = delivery.object();
        JsonObject metadata = JsonObject.of("name", object.name(), "uid", delivery.uid())
                .withUnlessEmpty("namespace", object.namespace());
        Resource about = new Resource(
                JsonObject.of("apiVersion", delivery.apiVersion(), "kind", object.kind(), "metadata", metadata));
        return new Occurrence(SOURCE, about, "", "Warning", Notices.REASON, delivery.message());
    }
}
