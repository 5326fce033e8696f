package dev.kubesim.engine.cluster;

import com.fasterxml.jackson.annotation.JsonTypeName;
import dev.kubesim.engine.kernel.Actor;
import dev.kubesim.engine.network.MirrorAddress;
import dev.kubesim.engine.network.Mirrors;
import dev.kubesim.engine.text.Bytes;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The inputs by which files come to be under public URLs. */
public sealed interface MirrorInput extends Input<Input.Done> {
    void perform(Mirrors mirrors);

    @Override
    default Actor actor() {
        return Actor.SERVICE;
    }

    @Override
    default Done applyTo(Cluster cluster) {
        perform(cluster.network().mirrors());
        return Done.DONE;
    }

    /**
     * A mirror of the lab's own, which its snapshots and forks have whole.
     *
     * @param files by their paths under the prefix, which is a URL
     */
    @JsonTypeName("add-mirror")
    record Add(Actor actor, String prefix, Map<String, Bytes> files) implements MirrorInput {
        @Override
        public void perform(Mirrors mirrors) {
            mirrors.add(prefix, files);
        }
    }

    /** All the mirrors that the host has: a version for the {@link MirrorAddress} of each prefix. */
    @JsonTypeName("offer-mirrors")
    record Offer(Map<String, String> versions) implements MirrorInput {
        @Override
        public void perform(Mirrors mirrors) {
            mirrors.offer(versions);
        }
    }

    /**
     * The host's answer to {@code Simulation.wantedFromMirrors}.
     *
     * @param content null if there is no such file
     */
    @JsonTypeName("deliver-mirrored-file")
    record Deliver(String address, @Nullable Bytes content) implements MirrorInput {
        @Override
        public void perform(Mirrors mirrors) {
            mirrors.deliver(address, content);
        }
    }
}
