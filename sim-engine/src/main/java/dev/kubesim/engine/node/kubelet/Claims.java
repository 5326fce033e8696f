package dev.kubesim.engine.node.kubelet;

import dev.kubesim.engine.kernel.Kernel;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.shell.files.FileException;
import dev.kubesim.engine.text.Bytes;
import java.util.Collections;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Has the device drivers prepare Pods' resource claims, and keeps the files that they give on the node. */
final class Claims {
    /** By the Pod's UID. */
    private record State(SortedMap<String, PreparedClaims> prepared) {}

    private final PodManager pods;
    private final SortedMap<String, PreparedClaims> prepared;
    private ClaimPreparer preparer = ClaimPreparer.NONE;

    Claims(Kernel kernel, PodManager pods) {
        this.pods = pods;
        this.prepared = kernel.state("kubelet-claims", State.class, () -> new State(new TreeMap<>()))
                .prepared();
    }

    void prepareWith(ClaimPreparer drivers) {
        preparer = drivers;
    }

    void prepare(PodPass pass) throws Blocked {
        if (pass.pod.spec().array("resourceClaims").isEmpty()) {
            return;
        }
        PreparedClaims claims = preparer.prepare(pass.pod);
        if (!claims.problem().isEmpty()) {
            throw notPrepared(claims.problem());
        }
        prepared.put(pass.pod.uid(), claims);
        try {
            claims.nodeFiles().forEach((path, text) -> pass.kubelet.disk().write(path, Bytes.utf8(text.asText())));
        } catch (FileException refusal) {
            throw notPrepared(refusal.getMessage());
        }
    }

    /** The names and values that the drivers add to a container's environment. */
    JsonObject variablesOf(PodContainer container) {
        PreparedClaims claims = prepared.get(container.pass().pod.uid());
        return claims == null ? JsonObject.EMPTY : claims.variables().object(container.name());
    }

    /** A file stays while another Pod of the node needs it. */
    void release(PodPass pass) {
        PreparedClaims claims = prepared.remove(pass.pod.uid());
        if (claims != null) {
            claims.nodeFiles().keys().stream()
                    .filter(path -> pods.uidsOn(pass.kubelet).stream()
                            .map(prepared::get)
                            .noneMatch(
                                    other -> other != null && other.nodeFiles().has(path)))
                    .forEach(pass.kubelet.disk()::deleteFile);
        }
    }

    Set<String> podUids() {
        return Collections.unmodifiableSet(prepared.keySet());
    }

    private static Blocked notPrepared(@Nullable String cause) {
        return new Blocked("FailedPrepareDynamicResources", "Failed to prepare dynamic resources: " + cause);
    }
}
