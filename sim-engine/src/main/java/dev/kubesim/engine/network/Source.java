package dev.kubesim.engine.network;

import dev.kubesim.engine.model.Node;
import java.util.Optional;

/**
 * Where a packet comes from, and what becomes of its source address on the way.
 *
 * @param seen whom the receiving node takes it to be from
 * @param masquerader the node whose rules put an address of its own in place of that
 */
record Source(Peer sender, Peer seen, Optional<Node> masquerader) {
    static Source of(Peer sender) {
        return new Source(sender, sender, Optional.empty());
    }

    /** A Pod's packet leaves its node with the node's address, unless it is for another Pod. */
    Source leaving(Node own) {
        return new Source(sender, Peer.of(own), Optional.empty());
    }

    Source masqueradedBy(Node node) {
        return new Source(sender, seen, Optional.of(node));
    }

    /** A node applies policies before it masquerades, so only another node sees the masquerader. */
    Peer seenBy(Peer receiver) {
        return masquerader
                .filter(node -> !node.name().equals(receiver.node()))
                .map(Peer::of)
                .orElse(seen);
    }

    /** Whether a Pod sees the address of its own node's bridge. */
    boolean comesOverBridge(Peer receiver) {
        boolean isFromItsNode = masquerader.isPresent()
                ? masquerader.get().name().equals(receiver.node())
                : seen.isOnHostNetwork() && seen.node().equals(receiver.node());
        return isFromItsNode && !receiver.isOnHostNetwork();
    }
}
