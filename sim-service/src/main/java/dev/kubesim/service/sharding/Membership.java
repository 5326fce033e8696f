package dev.kubesim.service.sharding;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import org.apache.pekko.actor.ActorSystem;
import org.apache.pekko.actor.BootstrapSetup;
import org.apache.pekko.actor.CoordinatedShutdown;
import org.apache.pekko.actor.setup.ActorSystemSetup;
import org.apache.pekko.cluster.Cluster;
import org.apache.pekko.remote.artery.tcp.SSLEngineProviderSetup;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** This replica's place in the cluster, from joining until it leaves or is put out. */
final class Membership {
    private static final Logger LOG = LoggerFactory.getLogger(Membership.class);
    private static final String SYSTEM_NAME = "kubesim";
    private static final Duration JOIN_TIMEOUT = Duration.ofMinutes(2);
    private static final Duration PULSE_INTERVAL = Duration.ofSeconds(1);

    private final ClusterProperties properties;
    private final ActorSystem system;
    private volatile long pulseNanos = System.nanoTime();
    private volatile boolean joined;
    private volatile boolean leaving;
    private volatile boolean frozen;

    /** @param onExpelled runs if the cluster goes on without this replica, which cannot then join again */
    Membership(ClusterProperties properties, ClusterTls tls, boolean clusterIsRunning, Runnable onExpelled) {
        this.properties = properties;
        BootstrapSetup bootstrap = BootstrapSetup.create(configuration(properties, clusterIsRunning))
                .withClassloader(Membership.class.getClassLoader());
        system = ActorSystem.create(
                SYSTEM_NAME, ActorSystemSetup.create(bootstrap, SSLEngineProviderSetup.create(starting -> tls)));
        system.registerOnTermination(() -> {
            if (!leaving) {
                onExpelled.run();
            }
        });
        system.scheduler().scheduleWithFixedDelay(Duration.ZERO, PULSE_INTERVAL, this::pulse, system.dispatcher());
    }

    ActorSystem system() {
        return system;
    }

    void awaitJoining() {
        CompletableFuture<Boolean> up = new CompletableFuture<>();
        Cluster.get(system).registerOnMemberUp(() -> up.complete(true));
        try {
            joined = up.orTimeout(JOIN_TIMEOUT.toSeconds(), TimeUnit.SECONDS).join();
            LOG.info("Joined the cluster as {}", Cluster.get(system).selfAddress());
        } catch (CompletionException timeout) {
            leave();
            throw new IllegalStateException(
                    "kubesim.cluster.seeds: none of " + properties.seeds()
                            + " let us join; replicas must share a database and a version",
                    timeout);
        }
    }

    /**
     * False for good once the process has stood still for so long that its shards may have moved. It would take some
     * seconds to hear of that, and meanwhile would answer from stale memory and claim epochs from the new owners.
     */
    boolean isCurrent() {
        if (joined && System.nanoTime() - pulseNanos > properties.downAfter().toNanos()) {
            frozen = true;
        }
        return !frozen;
    }

    /** Returns once this replica's shards have been handed over. */
    void leave() {
        leaving = true;
        CoordinatedShutdown.get(system)
                .runAll(CoordinatedShutdown.clusterLeavingReason())
                .toCompletableFuture()
                .join();
    }

    private void pulse() {
        if (isCurrent()) {
            pulseNanos = System.nanoTime();
        } else if (!Cluster.get(system).isTerminated()) {
            LOG.error(
                    "This replica stood still for more than {}, and gives up its simulations", properties.downAfter());
            Cluster.get(system).down(Cluster.get(system).selfAddress());
        }
    }

    private static Config configuration(ClusterProperties properties, boolean clusterIsRunning) {
        List<String> seeds = properties.seedsToTry(clusterIsRunning).stream()
                .map(seed -> "pekko://" + SYSTEM_NAME + "@" + seed)
                .toList();
        ClassLoader loader = Membership.class.getClassLoader();
        Config settings = ConfigFactory.parseMap(Map.of(
                "pekko.cluster.seed-nodes", seeds,
                "pekko.cluster.split-brain-resolver.stable-after", properties.downAfter(),
                "pekko.remote.artery.canonical.hostname", properties.host(),
                "pekko.remote.artery.canonical.port", properties.port(),
                "pekko.remote.artery.bind.hostname", properties.bindAddress()));
        return ConfigFactory.load(loader, settings.withFallback(ConfigFactory.parseResources(loader, "sharding.conf")));
    }
}
