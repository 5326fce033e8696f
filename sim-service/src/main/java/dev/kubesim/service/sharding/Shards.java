package dev.kubesim.service.sharding;

import dev.kubesim.service.storage.SimulationKey;
import org.apache.pekko.cluster.sharding.ShardRegion;
import org.jspecify.annotations.Nullable;

/** A shard is also its only entity, so there are as few actors for a million simulations as for a hundred. */
final class Shards extends ShardRegion.HashCodeMessageExtractor {
    /** Every replica must agree on it, so it is not a setting. */
    private static final int COUNT = 128;

    Shards() {
        super(COUNT);
    }

    static int of(SimulationKey key) {
        return Math.floorMod(key.id().getLeastSignificantBits(), COUNT);
    }

    @Override
    public @Nullable String entityId(Object message) {
        return message instanceof Frame frame ? Integer.toString(frame.shard()) : null;
    }

    @Override
    public @Nullable String shardId(Object message) {
        return entityId(message);
    }
}
