package dev.kubesim.engine.shell.process;

import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a process waits for. Join several with {@link #or}; the first to happen wakes it. */
public record Wait(
        long deadlineMillis,
        List<String> topics,
        Need need,
        int descriptor,
        Reading reading,
        @Nullable EditRequest edit) {
    /** Only a signal ends it. */
    public static final Wait FOREVER = new Wait(Long.MAX_VALUE, List.of(), Need.NOTHING, 0, Reading.LINES, null);

    /** How much input must be there. The end of the input satisfies every need. */
    public enum Need {
        NOTHING,
        SOME,
        LINE,
        ALL
    }

    public static Wait until(long deadlineMillis) {
        return new Wait(deadlineMillis, List.of(), Need.NOTHING, 0, Reading.LINES, null);
    }

    /** Until {@link Processes#publish} names the topic. Every change in the store publishes its kind's resource. */
    public static Wait topic(String topic) {
        return topics(List.of(topic));
    }

    public static Wait topics(Collection<String> topics) {
        return new Wait(Long.MAX_VALUE, List.copyOf(topics), Need.NOTHING, 0, Reading.LINES, null);
    }

    public static Wait input() {
        return input(0, Need.SOME);
    }

    public static Wait input(int descriptor, Need need) {
        return new Wait(Long.MAX_VALUE, List.of(), need, descriptor, Reading.LINES, null);
    }

    /** Until a line is there, or a key if that is what is read. A terminal's frontend is told how. */
    public static Wait typing(int descriptor, Reading reading) {
        boolean isByKey = reading.mode() == Reading.Mode.KEYS || reading.mode() == Reading.Mode.PAGER;
        return new Wait(Long.MAX_VALUE, List.of(), isByKey ? Need.SOME : Need.LINE, descriptor, reading, null);
    }

    /** Until standard input {@link Input#isComplete is complete}. */
    public static Wait endOfInput() {
        return input(0, Need.ALL);
    }

    /** Until the process ends, stops or is continued. Ask {@link Children#takeExitCode} first: it may have ended already. */
    public static Wait child(ProcessId child) {
        return topic(child.exitTopic());
    }

    /** Until one of them ends. */
    public static Wait children(List<ProcessId> children) {
        return topics(children.stream().map(ProcessId::exitTopic).toList());
    }

    /** Until {@link Context#takeEditOutcome} has the answer. Only where {@link Context#canEdit}. */
    public static Wait editor(EditRequest edit) {
        return new Wait(Long.MAX_VALUE, List.of(), Need.NOTHING, 0, Reading.LINES, edit);
    }

    public Wait or(Wait other) {
        Wait input = need == Need.NOTHING ? other : this;
        return new Wait(
                Math.min(deadlineMillis, other.deadlineMillis),
                Stream.concat(topics.stream(), other.topics.stream()).toList(),
                input.need,
                input.descriptor,
                input.reading,
                edit == null ? other.edit : edit);
    }
}
