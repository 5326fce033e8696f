package dev.kubesim.engine.kernel;

import com.google.common.math.LongMath;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.Consumer;

/** One component's timers. A wakeup identifies its timer, so each is pending at most once: this is also a work queue. */
public final class Timers<W> {
    private final Timeline timeline;
    private final Class<W> type;
    private final Consumer<W> fire;
    private final Map<Object, Timeline.Timer> pending = new LinkedHashMap<>();
    final String name;
    final Timeline.Lane lane;

    Timers(Timeline timeline, String name, Class<W> type, Timeline.Lane lane, Consumer<W> fire) {
        this.timeline = timeline;
        this.name = name;
        this.type = type;
        this.lane = lane;
        this.fire = fire;
    }

    /** Sets or moves the timer. A time that has passed means now. */
    public void setAt(W wakeup, long dueMillis) {
        cancel(wakeup);
        pending.put(wakeup, timeline.add(this, wakeup, dueMillis));
    }

    public void setAfter(W wakeup, long delayMillis) {
        setAt(wakeup, LongMath.saturatedAdd(timeline.now(), delayMillis));
    }

    /** Sets the timer, unless it will already fire by then. */
    public void setNoLaterThan(W wakeup, long dueMillis) {
        Timeline.Timer timer = pending.get(wakeup);
        if (timer == null || timer.dueMillis() > Math.max(dueMillis, timeline.now())) {
            setAt(wakeup, dueMillis);
        }
    }

    public void cancel(W wakeup) {
        Timeline.Timer timer = pending.remove(wakeup);
        if (timer != null) {
            timeline.remove(timer);
        }
    }

    public OptionalLong dueAt(W wakeup) {
        Timeline.Timer timer = pending.get(wakeup);
        return timer == null ? OptionalLong.empty() : OptionalLong.of(timer.dueMillis());
    }

    public boolean anyDueBy(long millis) {
        return pending.values().stream().anyMatch(timer -> timer.dueMillis() <= millis);
    }

    void adopt(Timeline.Timer timer) {
        pending.put(timer.wakeup(), timer);
    }

    void fire(Timeline.Timer timer) {
        pending.remove(timer.wakeup());
        fire.accept(type.cast(timer.wakeup()));
    }
}
