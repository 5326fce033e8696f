package dev.kubesim.engine.node.kubelet;

import dev.kubesim.engine.model.Pod;

/** The device drivers' side of a Pod's start. It is asked about each Pod that has resource claims. */
@FunctionalInterface
public interface ClaimPreparer {
    /** For a cluster without drivers. */
    ClaimPreparer NONE = pod -> PreparedClaims.failed("no device driver is registered");

    /** Asked again, with a back-off, for as long as it fails. The Pod stays in ContainerCreating meanwhile. */
    PreparedClaims prepare(Pod pod);
}
