package dev.kubesim.engine.node.runtime;

import dev.kubesim.engine.kernel.Kernel;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Pod;
import dev.kubesim.engine.node.image.Registry;
import dev.kubesim.engine.shell.files.FileAccess;
import dev.kubesim.engine.shell.files.FileException;
import dev.kubesim.engine.shell.files.Volumes;
import dev.kubesim.engine.shell.process.Channel;
import dev.kubesim.engine.shell.process.Executable;
import dev.kubesim.engine.shell.process.Launch;
import dev.kubesim.engine.shell.process.LaunchException;
import dev.kubesim.engine.shell.process.Owner;
import dev.kubesim.engine.shell.process.ProcessId;
import dev.kubesim.engine.shell.process.ProcessListener;
import dev.kubesim.engine.shell.process.Processes;
import dev.kubesim.engine.shell.process.Signal;
import dev.kubesim.engine.shell.process.Userlands;
import dev.kubesim.engine.text.Bytes;
import java.util.Collection;
import java.util.List;
import java.util.Optional;

/** Every node's container runtime. */
public final class ContainerRuntime {
    private static final String LISTENER = "container";
    private static final int START_ERROR_EXIT_CODE = 128;
    private static final int UNKNOWN_EXIT_CODE = 255;

    private final Inventory inventory;
    private final Storage storage;
    private final ContainerFaults faults;
    private final Exits exits;
    private final Accounting accounting;
    private final Ports ports;
    private final ContainerCommands commands;

    public ContainerRuntime(
            Kernel kernel, Registry registry, Userlands userlands, Volumes volumes, Processes processes) {
        inventory = new Inventory(kernel, registry, userlands, processes);
        storage = new Storage(inventory, volumes);
        faults = new ContainerFaults(kernel, this::onFaultsChange);
        exits = new Exits(inventory);
        accounting = new Accounting(inventory, faults, exits);
        ports = new Ports(inventory, accounting);
        commands = new ContainerCommands(inventory);
        userlands.useImages(new ImageLayers(registry)::of);
        processes.programs().registerForImages(ImageProgram.NAME, new ImageProgram(inventory, accounting, ports));
        processes.alsoCount(inventory::weigh);
        processes.listen(LISTENER, new InitListener());
    }

    public Registry registry() {
        return inventory.registry;
    }

    public Storage storage() {
        return storage;
    }

    public Ports ports() {
        return ports;
    }

    public ContainerCommands commands() {
        return commands;
    }

    public ContainerFaults faults() {
        return faults;
    }

    public void listen(RuntimeListener listener) {
        inventory.listen(listener);
    }

    public long oomKills() {
        return inventory.oomKills();
    }

    public Optional<Host> host(String node) {
        return Optional.ofNullable(inventory.hosts().get(node));
    }

    public Optional<Sandbox> sandbox(String podUid) {
        return Optional.ofNullable(inventory.sandbox(podUid));
    }

    public Collection<Sandbox> sandboxes() {
        return inventory.sandboxes();
    }

    public Optional<Sandbox> sandboxAt(String ip) {
        return inventory.sandboxAt(ip);
    }

    /** The run that a userland of the shell is, or was. */
    public Optional<ContainerRun> runOf(String userland) {
        return inventory.run(userland);
    }

    /** The sandbox that a userland of the shell is in. Empty for the terminal. */
    public Optional<Sandbox> sandboxOf(String userland) {
        return inventory.run(userland).map(inventory::sandboxOf);
    }

    /** A running container's files, as its user sees them from its working directory. */
    public FileAccess filesOf(ContainerRun run) {
        return inventory.userlands.files(
                run.userland, inventory.userlands.spec(run.userland), run.identity, run.directory);
    }

    public void addHost(String node, long cpuMillis, long memoryBytes) {
        Host host = new Host();
        host.name = node;
        host.onSinceMillis = inventory.kernel.now();
        host.cpuMillis = cpuMillis;
        host.memoryBytes = memoryBytes;
        inventory.hosts().put(node, host);
        accounting.share(host);
    }

    /** Containers that lose power leave no exit code behind. */
    public void setPower(String node, boolean on) {
        Host host = inventory.host(node);
        host.on = on;
        host.onSinceMillis = inventory.kernel.now();
        if (!on) {
            List.copyOf(inventory.sandboxesOn(host)).forEach(this::stopSandbox);
        }
        accounting.share(host);
        inventory.tell(listener -> listener.onPowerChange(node));
    }

    /** Makes the Pod's sandbox, or makes it anew, in which case the earlier runs are remembered. */
    public void runSandbox(Pod pod, String ip, String hostname) {
        Sandbox sandbox = inventory.sandboxOrNew(pod.uid());
        sandbox.podUid = pod.uid();
        sandbox.podKey = pod.key();
        sandbox.node = pod.nodeName();
        sandbox.guaranteed = pod.status().string("qosClass").equals("Guaranteed");
        sandbox.hostname = hostname;
        sandbox.ip = ip;
        sandbox.attempt++;
        sandbox.up = true;
        inventory.noteUp(sandbox);
        inventory.place(sandbox);
        inventory.tell(listener -> listener.onAnswersChange(sandbox.podUid));
    }

    public void stopSandbox(Sandbox sandbox) {
        sandbox.running().forEach(run -> accounting.end(run, UNKNOWN_EXIT_CODE, "Unknown"));
        sandbox.up = false;
        inventory.noteDown(sandbox);
        inventory.displace(sandbox);
        storage.removeSharedMemory(sandbox);
        inventory.tell(listener -> listener.onAnswersChange(sandbox.podUid));
    }

    /** Forgets a Pod whose sandbox has stopped, logs and all. */
    public void forget(String podUid) {
        inventory.forget(podUid);
        faults.forget(podUid);
        accounting.forget(podUid);
    }

    /** A container that cannot start has ended by the time this returns. */
    public ContainerRun start(Sandbox sandbox, ContainerConfig config) {
        ContainerRun run = newRun(sandbox, config);
        sandbox.previous(config.name()).ifPresent(sandbox.runs::remove);
        sandbox.runs.add(run);
        try {
            inventory.userlands.create(run.userland, storage.userlandFor(sandbox, run, config));
            storage.makeWorkingDirectory(run);
            Launch launch = run.launch(config.command()).asInit();
            launch = config.streams().stdin() ? launch.withOpenInput() : launch;
            launch = config.streams().tty() ? launch.withTty() : launch;
            inventory.processes.start(orGenericApp(run, config, launch), new Owner(LISTENER, run.userland));
            accounting.reconsider(run);
        } catch (LaunchException | FileException refusal) {
            exits.end(
                    run,
                    START_ERROR_EXIT_CODE,
                    "StartError",
                    "failed to create containerd task: failed to create shim task: OCI runtime create failed: runc create failed: "
                            + "unable to start container process: error during container init: "
                            + refusal.getMessage());
        }
        return run;
    }

    /** What an unknown image holds is unknown too, so any command of its that we lack is taken for its app. */
    private Launch orGenericApp(ContainerRun run, ContainerConfig config, Launch launch) {
        boolean lacksCommand = inventory.registry.get(run.image).isGeneric()
                && Executable.search(
                                inventory.userlands.files(run.userland, run.identity),
                                config.command().get(0),
                                run.variables.get("PATH"))
                        .isEmpty();
        return lacksCommand ? launch.running(ImageProgram.NAME) : launch;
    }

    private ContainerRun newRun(Sandbox sandbox, ContainerConfig config) {
        ContainerRun run = new ContainerRun();
        run.podUid = sandbox.podUid;
        run.name = config.name();
        run.attempt =
                sandbox.latest(config.name()).map(latest -> latest.attempt + 1).orElse(0);
        run.userland = sandbox.podUid + "/" + run.name + "/" + run.attempt;
        run.sandboxAttempt = sandbox.attempt;
        run.image = config.image();
        run.startedAtMillis = inventory.kernel.now();
        run.variables = config.variables();
        run.directory = config.directory();
        run.identity = config.identity();
        run.streams = config.streams();
        run.terminationMessagePath = config.terminationMessagePath();
        run.fallBackToLogs = config.fallBackToLogs();
        run.cgroup = config.cgroup();
        run.resources = config.resources();
        return run;
    }

    public void terminate(ContainerRun run) {
        inventory.processes.signal(run.initProcess(), Signal.TERM);
    }

    public void kill(ContainerRun run) {
        inventory.processes.signal(run.initProcess(), Signal.KILL);
    }

    public void resize(ContainerRun run, Cgroup cgroup, JsonObject resources) {
        accounting.settleThrottling(run);
        run.cgroup = cgroup;
        run.resources = resources;
        accounting.reconsider(run);
    }

    /** Says that generated files, which a server may be serving, have new content. */
    public void noteFilesChange(String podUid) {
        inventory.tell(listener -> listener.onAnswersChange(podUid));
    }

    private void onFaultsChange(String podUid) {
        sandbox(podUid).ifPresent(sandbox -> sandbox.running().forEach(accounting::reconsider));
        inventory.tell(listener -> listener.onAnswersChange(podUid));
    }

    /** Hears of each container's first process, and of all that it spawns. */
    private final class InitListener implements ProcessListener {
        @Override
        public void onOutput(String userland, Channel channel, Bytes chunk) {
            inventory.running(userland).ifPresent(run -> inventory.log(run, chunk.text(), false));
        }

        @Override
        public void onExit(String userland, ProcessId process, int exitCode) {
            inventory
                    .running(userland)
                    .ifPresent(run -> accounting.end(run, exitCode, exitCode == 0 ? "Completed" : "Error"));
        }

        @Override
        public void onLoadChange(String userland, int busyProcesses) {
            inventory.running(userland).ifPresent(accounting::reconsider);
        }
    }
}
