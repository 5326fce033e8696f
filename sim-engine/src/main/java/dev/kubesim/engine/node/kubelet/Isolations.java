package dev.kubesim.engine.node.kubelet;

import com.google.common.base.Ascii;
import com.google.common.collect.Lists;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Pod;
import dev.kubesim.engine.node.runtime.ContainerRun;
import dev.kubesim.engine.shell.files.Capabilities;
import dev.kubesim.engine.shell.files.Capability;
import dev.kubesim.engine.shell.process.Isolation;
import java.util.List;

/** Works out what a container is kept from, as the kubelet and containerd do between them. */
final class Isolations {
    private Isolations() {}

    /** @param security the Pod's security context, with the container's over it */
    static Isolation of(PodContainer container, JsonObject security) throws Blocked {
        boolean privileged = security.bool("privileged");
        Isolation isolation = new Isolation(
                privileged ? Capabilities.ALL : capabilities(security.object("capabilities")),
                privileged,
                security.has("allowPrivilegeEscalation") && !security.bool("allowPrivilegeEscalation"),
                !privileged
                        && !security.object("seccompProfile")
                                .string("type", "Unconfined")
                                .equals("Unconfined"),
                !privileged
                        && !security.object("appArmorProfile").string("type").equals("Unconfined"),
                pidNamespace(container));
        return isolation.equals(Isolation.DEFAULT) ? Isolation.DEFAULT : isolation;
    }

    /** ALL is added and then dropped before any other is, and a name that Linux lacks, such as CAP_CHOWN, does nothing. */
    private static Capabilities capabilities(JsonObject asked) {
        List<String> added = Lists.transform(asked.strings("add"), Ascii::toUpperCase);
        List<String> dropped = Lists.transform(asked.strings("drop"), Ascii::toUpperCase);
        Capabilities result = dropped.contains("ALL")
                ? Capabilities.NONE
                : added.contains("ALL") ? Capabilities.ALL : Capabilities.DEFAULT;
        for (Capability capability : Capability.values()) {
            if (dropped.contains(capability.name())) {
                result = result.without(capability);
            } else if (added.contains(capability.name())) {
                result = result.with(capability);
            }
        }
        return result;
    }

    private static String pidNamespace(PodContainer container) throws Blocked {
        Pod pod = container.pass().pod;
        String target = pod.spec().objects("ephemeralContainers").stream()
                .filter(debugger -> debugger.string("name").equals(container.name()))
                .map(debugger -> debugger.string("targetContainerName"))
                .findFirst()
                .orElse("");
        if (pod.spec().bool("hostPID")) {
            return Isolation.namespaceOfNode(pod.nodeName());
        } else if (pod.spec().bool("shareProcessNamespace")) {
            return Isolation.namespaceOfPod(pod.uid());
        } else if (target.isEmpty()) {
            return "";
        }
        ContainerRun run = container
                .pass()
                .sandbox()
                .flatMap(sandbox -> sandbox.latest(target))
                .orElseThrow(() -> Blocked.configuration("unable to find target container " + target));
        if (!run.isRunning()) {
            throw new Blocked(
                    "CreateContainerError",
                    "failed to generate container spec: invalid target container: container \""
                            + run.id().replace("containerd://", "") + "\" is not running - in state CONTAINER_EXITED");
        }
        return run.userland();
    }
}
