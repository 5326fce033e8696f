package dev.kubesim.engine.scheduler.framework;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableMap;
import dev.kubesim.engine.model.HostPort;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Node;
import dev.kubesim.engine.model.ObjectKey;
import dev.kubesim.engine.model.Pod;
import dev.kubesim.engine.model.Quantity;
import dev.kubesim.engine.model.Taint;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A node, the Pods on it and the sums of what they hold. Pods may be bound to a node that does not exist. */
public final class NodeInfo {
    private static final Node ABSENT = new Node(JsonObject.EMPTY);

    private final String name;
    private final SortedMap<ObjectKey, PodInfo> pods = new TreeMap<>();
    private final List<HostPort> hostPorts = new ArrayList<>();
    private Node node = ABSENT;
    private JsonObject labels = JsonObject.EMPTY;
    private List<Taint> taints = List.of();
    private boolean unschedulable;
    private Amounts allocatable = Amounts.NONE;
    private long maxPods;
    private Map<String, Long> imageBytes = ImmutableMap.of();
    private Amounts requested = Amounts.NONE;
    private Amounts scoredRequested = Amounts.NONE;

    NodeInfo(String name) {
        this.name = name;
    }

    /** One that may be changed to try something out. */
    public NodeInfo copy() {
        NodeInfo copy = new NodeInfo(name);
        copy.setNode(node);
        pods.values().forEach(copy::add);
        return copy;
    }

    void setNode(@Nullable Node latest) {
        node = latest == null ? ABSENT : latest;
        labels = node.labels();
        taints = node.taints();
        unschedulable = node.isUnschedulable();
        allocatable = Amounts.of(node.allocatable());
        maxPods = Quantity.from(node.allocatable().get("pods")).value();
        ImmutableMap.Builder<String, Long> sizes = ImmutableMap.builder();
        for (JsonObject image : node.status().objects("images")) {
            image.strings("names").forEach(imageName -> sizes.put(imageName, image.longInteger("sizeBytes", 0)));
        }
        imageBytes = sizes.buildKeepingLast();
    }

    public void add(PodInfo pod) {
        pods.put(pod.pod().key(), pod);
        hostPorts.addAll(pod.hostPorts());
        count(pod, 1);
    }

    public void remove(PodInfo pod) {
        pods.remove(pod.pod().key());
        pod.hostPorts().forEach(hostPorts::remove);
        count(pod, -1);
    }

    private void count(PodInfo pod, int sign) {
        requested = requested.plus(pod.requests(), sign);
        scoredRequested = scoredRequested.plus(pod.scoredRequests(), sign);
    }

    /** Takes a new version of one of its Pods, unless that counts otherwise. Returns whether it did. */
    boolean refresh(ObjectKey key, Pod pod) {
        PodInfo info = pod(key);
        boolean countsTheSame = PodInfo.countsTheSame(info.pod(), pod);
        if (countsTheSame) {
            pods.put(key, info.withPod(pod));
        }
        return countsTheSame;
    }

    PodInfo pod(ObjectKey key) {
        return requireNonNull(pods.get(key));
    }

    public boolean exists() {
        return !node.json().isEmpty();
    }

    public String name() {
        return name;
    }

    public Node node() {
        return node;
    }

    /** The value of a label, or null. */
    public @Nullable String label(String key) {
        Json value = labels.find(key);
        return value == null ? null : value.asText();
    }

    public List<Taint> taints() {
        return taints;
    }

    public boolean isUnschedulable() {
        return unschedulable;
    }

    public Amounts allocatable() {
        return allocatable;
    }

    public long maxPods() {
        return maxPods;
    }

    public Map<String, Long> imageBytes() {
        return imageBytes;
    }

    public Collection<PodInfo> pods() {
        return Collections.unmodifiableCollection(pods.values());
    }

    public int podCount() {
        return pods.size();
    }

    public List<HostPort> hostPorts() {
        return Collections.unmodifiableList(hostPorts);
    }

    public Amounts requested() {
        return requested;
    }

    public Amounts scoredRequested() {
        return scoredRequested;
    }
}
