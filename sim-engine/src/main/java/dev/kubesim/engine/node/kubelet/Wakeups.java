package dev.kubesim.engine.node.kubelet;

import dev.kubesim.engine.kernel.Kernel;
import dev.kubesim.engine.kernel.Timers;
import java.util.function.Consumer;

/** The kubelets' work queue. */
final class Wakeups {
    static final long NEVER = Long.MAX_VALUE;

    private final Timers<Wakeup> timers;

    Wakeups(Kernel kernel, Consumer<Wakeup> fire) {
        timers = kernel.timers("kubelets", Wakeup.class, fire);
    }

    /** Sets the timer, unless it will already fire by then or the time is {@link #NEVER}. */
    void wake(Wakeup.Task task, String id, long noLaterThanMillis) {
        if (noLaterThanMillis != NEVER) {
            timers.setNoLaterThan(new Wakeup(task, id), noLaterThanMillis);
        }
    }

    void move(Wakeup.Task task, String id, long atMillis) {
        timers.setAt(new Wakeup(task, id), atMillis);
    }

    void cancel(Wakeup.Task task, String id) {
        timers.cancel(new Wakeup(task, id));
    }
}
