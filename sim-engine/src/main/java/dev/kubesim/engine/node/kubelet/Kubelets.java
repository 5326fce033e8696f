package dev.kubesim.engine.node.kubelet;

import dev.kubesim.engine.apiserver.ApiException;
import dev.kubesim.engine.apiserver.ApiServer;
import dev.kubesim.engine.apiserver.Change;
import dev.kubesim.engine.apiserver.Component;
import dev.kubesim.engine.kernel.EventType;
import dev.kubesim.engine.kernel.Invariant;
import dev.kubesim.engine.kernel.Kernel;
import dev.kubesim.engine.kernel.MessageKind;
import dev.kubesim.engine.kernel.ObjectRef;
import dev.kubesim.engine.kernel.Settings;
import dev.kubesim.engine.kernel.SystemComponent;
import dev.kubesim.engine.kernel.TimerSetting;
import dev.kubesim.engine.model.JsonArray;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.ObjectKey;
import dev.kubesim.engine.model.Quantity;
import dev.kubesim.engine.model.Resource;
import dev.kubesim.engine.node.image.Amounts;
import dev.kubesim.engine.node.runtime.ContainerCommands;
import dev.kubesim.engine.node.runtime.ContainerRun;
import dev.kubesim.engine.node.runtime.ContainerRuntime;
import dev.kubesim.engine.node.runtime.Meter;
import dev.kubesim.engine.node.runtime.RuntimeListener;
import dev.kubesim.engine.text.BadInputException;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** The kubelets of all the nodes. */
public final class Kubelets {
    /** From power to a running kubelet. Ours, and short. */
    private static final long BOOT_MILLIS = 5000;

    private static final int MAX_PODS_PER_NODE = 65_000;
    private static final Pattern NODE_NAME = Pattern.compile("[a-z0-9]([-a-z0-9.]{0,61}[a-z0-9])?");

    private final Fleet fleet;
    private final Sandboxes sandboxes;
    private final PodVolumes volumes;
    private final PodWorkers workers;
    private final NodeReporter reporter;
    private final EvictionManager evictions;

    public Kubelets(Kernel kernel, ApiServer server, ContainerRuntime runtime) {
        fleet = new Fleet(kernel, server, runtime, this::fire);
        sandboxes = new Sandboxes(fleet);
        volumes = new PodVolumes(fleet);
        Variables variables = new Variables(fleet);
        ContainerStarter starter = new ContainerStarter(new ContainerConfigs(fleet, volumes, variables));
        workers = new PodWorkers(fleet, volumes, new PodLifecycle(fleet, volumes, sandboxes, starter));
        reporter = new NodeReporter(fleet);
        evictions = new EvictionManager(fleet);
        server.onChange(Kinds.POD, workers::noteChange);
        server.onChange(Kinds.CONFIG_MAP, volumes::noteChange);
        server.onChange(Kinds.SECRET, volumes::noteChange);
        server.onChange(Kinds.SERVICE, change -> variables.noteServiceChange(change.key()));
        server.onChange(Kinds.NODE, this::noteNodeChange);
        server.onChange(Kinds.PERSISTENT_VOLUME, change -> {
            if (change.isDeletion()) {
                runtime.storage().volumes().remove(VolumeLocation.persistentVolume(new Resource(change.latest())));
            }
        });
        runtime.listen(new Listener());
        runtime.storage().volumes().onChange(this::noteWrite);
        kernel.outages().onChange(component -> {
            if (component == SystemComponent.Server.API_SERVER) {
                fleet.nodes().values().forEach(this::catchUp);
            }
        });
    }

    public void prepareClaimsWith(ClaimPreparer drivers) {
        sandboxes.prepareClaimsWith(drivers);
    }

    public Inspector inspector() {
        return new Inspector(fleet, evictions);
    }

    public List<Invariant> invariants() {
        return new KubeletInvariants(fleet, volumes).all();
    }

    /**
     * Starts a machine whose kubelet registers it as Ready.
     *
     * @param name "" for the next of node-1, node-2, ...
     * @return its name
     * @throws BadInputException if the name is taken or the size makes no sense
     */
    public String addNode(String name, Settings.NodeSize size, JsonObject labels, JsonArray taints) {
        NodeAgent node = new NodeAgent();
        node.name = name.isEmpty() ? freeName() : name;
        node.size = size;
        node.labels = labels;
        node.taints = taints;
        check(node);
        long cpuMillis = positive("node.cpu", size.cpu()).millis();
        long memoryBytes = positive("node.memory", size.memory()).value();
        int host = 10 + fleet.nodes().size();
        node.ip = "192.168." + host / 254 + "." + (host % 254 + 1);
        node.podRange = fleet.lastPodRange().next(size.pods());
        if (fleet.isConnected(node)) {
            register(node);
        }
        fleet.add(node);
        fleet.runtime.addHost(node.name, cpuMillis, memoryBytes);
        heartbeat(node);
        workers.catchUp(node);
        return node.name;
    }

    private void register(NodeAgent node) {
        try {
            reporter.register(node);
        } catch (ApiException refusal) {
            throw new BadInputException("node: " + refusal.getMessage(), refusal);
        }
    }

    private String freeName() {
        int number = fleet.nodes().size() + 1;
        while (isTaken("node-" + number)) {
            number++;
        }
        return "node-" + number;
    }

    private boolean isTaken(String name) {
        return fleet.nodes().containsKey(name)
                || fleet.store.find(Kinds.NODE, ObjectKey.clusterScoped(name)).isPresent();
    }

    private void check(NodeAgent node) {
        if (fleet.nodes().size() >= Settings.MAX_NODES) {
            throw new BadInputException("a simulation may have at most " + Settings.MAX_NODES + " nodes");
        } else if (!NODE_NAME.matcher(node.name).matches()) {
            throw new BadInputException("name: a node's name has at most 63 lower-case letters, digits, '-' and '.'");
        } else if (isTaken(node.name)) {
            throw new BadInputException("name: there is already a node called " + node.name);
        } else if (node.size.pods() < 0 || node.size.pods() > MAX_PODS_PER_NODE) {
            throw new BadInputException(
                    "node.pods: must be between 0 and " + MAX_PODS_PER_NODE + ", not " + node.size.pods());
        }
    }

    private static Quantity positive(String field, String text) {
        return Amounts.parse(text)
                .filter(amount -> amount.signum() > 0)
                .orElseThrow(() -> new BadInputException(
                        field + ": must be a quantity above 0, such as 4 or 8Gi, not \"" + text + "\""));
    }

    /** @throws BadInputException if no kubelet has that name */
    public void setFault(String id, String nodeName, NodeFault fault) {
        NodeAgent node = fleet.nodes().get(nodeName);
        if (node == null) {
            throw new BadInputException("target.node: there is no machine called " + nodeName);
        }
        node.faults.put(id, fault);
        followFaults(node);
    }

    public void clearFault(String id) {
        for (NodeAgent node : fleet.nodes().values()) {
            if (node.faults.remove(id) != null) {
                followFaults(node);
            }
        }
    }

    private void followFaults(NodeAgent node) {
        boolean powered = !node.faults.containsValue(NodeFault.POWER_OFF);
        if (!powered && node.power != NodeAgent.Power.OFF) {
            node.power = NodeAgent.Power.OFF;
            node.pressures.clear();
            fleet.schedule(Wakeup.Task.BOOT, node.name, Long.MAX_VALUE);
            fleet.runtime.setPower(node.name, false);
        } else if (powered && node.power == NodeAgent.Power.OFF) {
            node.power = NodeAgent.Power.BOOTING;
            fleet.schedule(Wakeup.Task.BOOT, node.name, fleet.now() + BOOT_MILLIS);
        }
        catchUp(node);
    }

    private void catchUp(NodeAgent node) {
        if (node.isOn()) {
            fleet.wake(Wakeup.Task.HEARTBEAT, node.name, fleet.now());
            workers.catchUp(node);
            evictions.plan(node);
        }
    }

    private void boot(NodeAgent node) {
        node.power = NodeAgent.Power.ON;
        node.boots++;
        node.registered = false;
        node.statusChanged = true;
        fleet.runtime.setPower(node.name, true);
        fleet.recordOnNode(node, "Normal", "Starting", "Starting kubelet.");
        workers.reboot(node);
        catchUp(node);
    }

    private void fire(Wakeup wakeup) {
        String id = wakeup.id();
        switch (wakeup.task()) {
            case ADMIT -> workers.admit(ObjectKey.parse(id));
            case SYNC -> Optional.ofNullable(fleet.worker(id)).ifPresent(workers::sync);
            case PROBE ->
                passOver(id).ifPresent(pass -> {
                    Prober.runDue(pass);
                    if (pass.nextMillis() != Long.MAX_VALUE) {
                        fleet.wake(Wakeup.Task.PROBE, id, pass.nextMillis());
                    }
                });
            case REFRESH -> passOver(id).ifPresent(volumes::refresh);
            case HEARTBEAT -> heartbeat(fleet.node(id));
            case REPORT -> whenConnected(fleet.node(id), reporter::reportPressures);
            case EVICT -> evictions.round(fleet.node(id));
            case BOOT -> boot(fleet.node(id));
        }
    }

    private Optional<PodPass> passOver(String podUid) {
        return Optional.ofNullable(fleet.worker(podUid))
                .filter(worker -> worker.stage != PodWorker.Stage.STOPPED)
                .map(worker -> new PodPass(fleet, worker));
    }

    /** A node that is off or cut off has no timer. It is woken when that ends. */
    private void heartbeat(NodeAgent node) {
        long period = fleet.kernel.settings().millis(TimerSetting.NODE_LEASE_RENEW);
        if (fleet.isConnected(node)) {
            fleet.schedule(Wakeup.Task.HEARTBEAT, node.name, fleet.now() + period);
        }
        whenConnected(node, reporter::heartbeat);
        if (fleet.kernel.feed().areMessagesWanted() && fleet.isConnected(node)) {
            announceQuietWork(node, fleet.now() - period);
        }
    }

    /** Probes and scrapes that need no timer still belong on the diagram, so the heartbeat shows those since the last. */
    private void announceQuietWork(NodeAgent node, long sinceMillis) {
        node.podUids.forEach(uid -> passOver(uid).ifPresent(pass -> Prober.announceResting(pass, sinceMillis)));
        long scrapeMillis =
                Meter.lastScrape(fleet.now(), fleet.kernel.settings().millis(TimerSetting.METRICS_RESOLUTION));
        if (scrapeMillis > sinceMillis && !fleet.kernel.outages().isStopped(SystemComponent.Server.METRICS_SERVER)) {
            fleet.kernel
                    .feed()
                    .message(
                            MessageKind.METRICS,
                            "metrics-server",
                            "kubelet/" + node.name,
                            () -> "GET /metrics/resource");
        }
    }

    private void whenConnected(NodeAgent node, Consumer<NodeAgent> work) {
        try {
            if (fleet.isConnected(node)) {
                work.accept(node);
            }
        } catch (ApiException refusal) {
            fleet.kernel
                    .feed()
                    .emit(
                            EventType.DECISION,
                            new ObjectRef("Node", "", node.name),
                            "Could not report the node: " + refusal.getMessage(),
                            JsonObject.of("component", "kubelet", "node", node.name));
        }
    }

    /** What others write into a node's status is put right, or taken up, at the next heartbeat. */
    private void noteNodeChange(Change change) {
        NodeAgent node = fleet.nodes().get(change.key().name());
        if (node != null && !Component.isNodeOrScheduler(change) && change.changed(object -> object.get("status"))) {
            node.statusChanged = true;
        }
    }

    /** The topics of a Pod's own volumes and of its containers' writable layers end in "UID/...". */
    private void noteWrite(String topic) {
        int slash = topic.indexOf('/');
        PodWorker worker = slash < 0 ? null : fleet.worker(topic.substring(topic.lastIndexOf(':', slash) + 1, slash));
        if (worker != null && worker.isActive()) {
            evictions.noteWrite(worker);
        }
    }

    private final class Listener implements RuntimeListener {
        @Override
        public void onExit(String podUid) {
            fleet.wake(Wakeup.Task.SYNC, podUid, fleet.now());
        }

        @Override
        public void onAnswersChange(String podUid) {
            passOver(podUid).ifPresent(Prober::rouse);
        }

        @Override
        public void onCommandEnd(String podUid, ContainerCommands.Purpose purpose) {
            fleet.wake(
                    purpose == ContainerCommands.Purpose.PROBE ? Wakeup.Task.PROBE : Wakeup.Task.SYNC,
                    podUid,
                    fleet.now());
        }

        @Override
        public void onUsageChange(String node) {
            evictions.plan(fleet.node(node));
        }

        @Override
        public void onSystemOutOfMemory(String node, ContainerRun victim) {
            fleet.recordOnNode(
                    fleet.node(node),
                    "Warning",
                    "SystemOOM",
                    "System OOM encountered, victim process: " + victim.name() + ", pid: 1");
        }
    }
}
