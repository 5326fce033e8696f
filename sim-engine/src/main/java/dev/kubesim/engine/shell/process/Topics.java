package dev.kubesim.engine.shell.process;

import com.google.common.collect.ImmutableSortedSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;

/** Who waits on which topic. It is derived from the processes, and rebuilt on a restore. */
final class Topics {
    private final Map<String, SortedSet<ProcessId>> waiting = new LinkedHashMap<>();

    void subscribe(ProcessState process, List<String> topics) {
        for (String topic : process.topics) {
            SortedSet<ProcessId> subscribers = waiting.get(topic);
            if (subscribers != null && subscribers.remove(process.id) && subscribers.isEmpty()) {
                waiting.remove(topic);
            }
        }
        process.topics = topics;
        topics.forEach(topic ->
                waiting.computeIfAbsent(topic, unused -> new TreeSet<>()).add(process.id));
    }

    Set<ProcessId> subscribers(String topic) {
        return waiting.getOrDefault(topic, ImmutableSortedSet.of());
    }
}
