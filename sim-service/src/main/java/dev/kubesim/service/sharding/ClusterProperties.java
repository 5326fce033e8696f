package dev.kubesim.service.sharding;

import java.time.Duration;
import java.util.List;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * @param seeds replicas to join through, as {@code host:port}; only the first may found a cluster
 * @param host how the others reach this replica
 * @param bindAddress where it listens, if not at its host
 * @param downAfter how long a replica may be unreachable before its simulations go to the others
 */
@ConfigurationProperties("kubesim.cluster")
record ClusterProperties(
        @DefaultValue List<String> seeds,
        @DefaultValue("127.0.0.1") String host,
        @DefaultValue("7355") int port,
        @DefaultValue("") String bindAddress,
        @DefaultValue("10s") Duration downAfter) {
    /** Pekko lets a replica found a cluster if it heads its own list. */
    List<String> seedsToTry(boolean clusterIsRunning) {
        String self = host + ":" + port;
        return seeds.stream()
                .filter(seed -> !(clusterIsRunning && seed.equals(self)))
                .toList();
    }

    /** How long either end of a call bears the other's silence. It outlasts the removal of a dead replica. */
    Duration patience() {
        return downAfter.plusSeconds(20);
    }
}
