package dev.kubesim.engine.kernel;

import dev.kubesim.engine.model.KubeObject;
import dev.kubesim.engine.text.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Where a lab says what it does not simulate. A process says so through its context, and everything else here.
 *
 * <p>The list is outside the digest, since looking around adds to it, and nothing depends on it. Whether an object has been
 * told of a cause is remembered by its Event alone.
 */
public final class Notices {
    /** Of the Events. */
    public static final String REASON = "NotSimulated";

    /** Of the lines on standard error. */
    public static final String PREFIX = "kubesim: ";

    /** Past this, the oldest is dropped. */
    public static final int MAX_LISTED = 500;

    /** Further objects with one message are counted together. */
    public static final int MAX_OBJECTS_PER_MESSAGE = 20;

    public static final int MAX_MESSAGE_LENGTH = 600;

    private static final int NANOS_PER_NOTICE = 5_000;

    /** A message for one object. */
    public record Delivery(String apiVersion, ObjectRef object, String uid, String message) {}

    /** The API server's part. */
    public interface Events {
        /** Whether the object lacks that Event, and has room for it. */
        boolean isDue(Delivery delivery);

        void write(Delivery delivery);
    }

    private static final class State {
        final List<Notice> listed = new ArrayList<>();
        long lastId;
    }

    private final State state;
    private final Timeline timeline;
    private final WorkMeter meter;
    private final Timers<Delivery> deliveries;
    private Optional<Events> events = Optional.empty();
    private Function<String, Optional<? extends KubeObject>> podOfUserland = userland -> Optional.empty();
    private BooleanSupplier isBackstage = () -> false;

    Notices(StateRegistry states, Timeline timeline, WorkMeter meter) {
        this.timeline = timeline;
        this.meter = meter;
        state = states.declare("notices", State.class, State::new, false);
        deliveries = timeline.declare("notices", Delivery.class, Timeline.Lane.CLUSTER, this::deliver);
    }

    public void writeEventsWith(Events writer) {
        events = Optional.of(writer);
    }

    /** Says which Pod a userland is a container of. */
    public void findPodsWith(Function<String, Optional<? extends KubeObject>> finder) {
        podOfUserland = finder;
    }

    /** Says whether the person or script behind this step is someone other than the lab's learner. */
    public void attributeWith(BooleanSupplier backstage) {
        isBackstage = backstage;
    }

    /**
     * Gives the object a Warning Event, unless it has that one. The Event is written in a later step at this instant, so this
     * may be called from anywhere and at every pass. Between steps, as in a diagnosis, it does nothing.
     */
    public void on(KubeObject object, String message) {
        if (!timeline.isInStep()) {
            return;
        }
        meter.note(NANOS_PER_NOTICE);
        Delivery delivery =
                new Delivery(object.json().string("apiVersion"), ObjectRef.to(object), object.uid(), cut(message));
        if (events.map(writer -> writer.isDue(delivery)).orElse(true)) {
            deliveries.setNoLaterThan(delivery, timeline.now());
        }
    }

    /** As {@link #on}, for the Pod that a container belongs to. */
    public void onPodOf(String userland, String message) {
        podOfUserland.apply(userland).ifPresentOrElse(pod -> on(pod, message), () -> list(null, "", message, false));
    }

    /** Lists what a person or a script has been told directly. It makes no Event, and so leaves the digest as it was. */
    public void told(String message) {
        list(null, "", message, isBackstage.getAsBoolean());
    }

    /** As {@link #told}, for someone who is in this userland. */
    public void toldIn(String userland, String message) {
        podOfUserland
                .apply(userland)
                .ifPresentOrElse(
                        pod -> list(ObjectRef.to(pod), pod.uid(), message, isBackstage.getAsBoolean()),
                        () -> told(message));
    }

    /** Oldest first. */
    public List<Notice> listed() {
        return List.copyOf(state.listed);
    }

    /** For a lab that is handed to its student. */
    public void forgetBackstage() {
        state.listed.removeIf(Notice::backstage);
    }

    private void deliver(Delivery delivery) {
        events.ifPresent(writer -> writer.write(delivery));
        list(delivery.object(), delivery.uid(), delivery.message(), false);
    }

    private void list(@Nullable ObjectRef object, String uid, String whole, boolean backstage) {
        meter.note(NANOS_PER_NOTICE);
        String message = cut(whole);
        int objects = 0;
        for (int index = 0; index < state.listed.size(); index++) {
            Notice known = state.listed.get(index);
            if (known.backstage() == backstage && known.message().equals(message)) {
                if (Objects.equals(known.object(), object)) {
                    state.listed.set(index, known.again(uid));
                    return;
                }
                objects += known.object() == null ? 0 : 1;
            }
        }
        if (object != null && objects >= MAX_OBJECTS_PER_MESSAGE) {
            list(null, "", message, backstage);
            return;
        }
        state.listed.add(new Notice(++state.lastId, object, uid, message, 1, backstage));
        if (state.listed.size() > MAX_LISTED) {
            state.listed.remove(0);
        }
    }

    private static String cut(String message) {
        return Texts.truncate(message, MAX_MESSAGE_LENGTH, "...");
    }
}
