package dev.kubesim.engine.node.runtime;

import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.node.image.Registry;
import dev.kubesim.engine.shell.process.Signal;
import java.util.Collection;
import java.util.Optional;

/**
 * What a kubelet asks of a container runtime, after the CRI's service of this name. No call blocks: what takes time is
 * begun by one, and a {@link RuntimeListener} hears of its end.
 */
public interface RuntimeService {
    /** RunPodSandbox. A Pod that had a sandbox keeps its earlier runs. */
    void runSandbox(SandboxConfig config);

    /** StopPodSandbox. Containers that still run in it leave no exit code of their own. */
    void stopSandbox(Sandbox sandbox);

    /** RemovePodSandbox: forgets a Pod whose sandbox has stopped, logs and all. */
    void removeSandbox(String podUid);

    /** PodSandboxStatus, with the status of each of its containers. */
    Optional<Sandbox> sandbox(String podUid);

    /** ListPodSandbox, for all nodes. */
    Collection<Sandbox> sandboxes();

    /** The sandbox that is up at this address of the Pods' network. */
    Optional<Sandbox> sandboxAt(String ip);

    /** CreateContainer and StartContainer. A container that cannot start has ended by the time this returns. */
    ContainerRun startContainer(Sandbox sandbox, ContainerConfig config);

    /** One half of StopContainer: the caller sends TERM, keeps the time, and then sends KILL. */
    void signalContainer(ContainerRun run, Signal signal);

    /** The one that its image asks for. */
    Signal stopSignalOf(ContainerRun run);

    /** UpdateContainerResources. */
    void updateContainerResources(ContainerRun run, Cgroup cgroup, JsonObject resources);

    /** ContainerStatus, of the run that a userland of the shell is, or was. */
    Optional<ContainerRun> runOf(String userland);

    /** ExecSync, in parts: start a command, then collect or cancel it. */
    ContainerCommands commands();

    /** The text of one of an image's files, or "". */
    String imageFile(Registry.Key image, String path);

    /** Of ContainerStats: what a container has written outside its volumes. */
    long writableLayerBytes(ContainerRun run);

    /** What a node's containers and its system use together. */
    CgroupUsage usageOf(String node);

    /** Says that generated files, which a server may be serving, have new content. */
    void noteFilesChange(String podUid);

    /** GetContainerEvents. */
    void listen(RuntimeListener listener);
}
