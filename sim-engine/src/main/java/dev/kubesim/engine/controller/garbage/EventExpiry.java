package dev.kubesim.engine.controller.garbage;

import dev.kubesim.engine.apiserver.Api;
import dev.kubesim.engine.apiserver.ApiException;
import dev.kubesim.engine.apiserver.ApiServer;
import dev.kubesim.engine.apiserver.Component;
import dev.kubesim.engine.kernel.Kernel;
import dev.kubesim.engine.kernel.TimerSetting;
import dev.kubesim.engine.kernel.Timers;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.ObjectKey;

/** Removes an Event some time after it was last written, as etcd's leases do. It needs no pass, only a timer. */
public final class EventExpiry {
    private static final String NAME = "event-expiry";
    private static final long RETRY_MILLIS = 60_000;

    private final Api api;
    private final Timers<ObjectKey> timers;

    private EventExpiry(Kernel kernel, ApiServer server) {
        this.api = server.client(Component.controller(NAME));
        this.timers = kernel.timers(NAME, ObjectKey.class, this::expire);
    }

    public static void install(Kernel kernel, ApiServer server) {
        Timers<ObjectKey> timers = new EventExpiry(kernel, server).timers;
        long lifeMillis = kernel.settings().millis(TimerSetting.EVENT_TTL);
        server.onChange(Kinds.EVENT, change -> {
            if (change.isDeletion()) {
                timers.cancel(change.key());
            } else {
                timers.setAfter(change.key(), lifeMillis);
            }
        });
    }

    private void expire(ObjectKey key) {
        try {
            api.find(Kinds.EVENT, key).ifPresent(event -> api.delete(Kinds.EVENT, event));
        } catch (ApiException refusal) {
            timers.setAfter(key, RETRY_MILLIS);
        }
    }
}
