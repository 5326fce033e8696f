package dev.kubesim.service.sharding;

import static com.google.common.base.Preconditions.checkState;

import dev.kubesim.service.database.PostgresConnections;
import dev.kubesim.service.database.ServiceKeys;
import dev.kubesim.service.hosting.Call;
import dev.kubesim.service.hosting.Hosting;
import dev.kubesim.service.hosting.LocalHosting;
import dev.kubesim.service.hosting.NewSimulation;
import dev.kubesim.service.hosting.Reloaded;
import dev.kubesim.service.hosting.Restoration;
import dev.kubesim.service.problem.Problem;
import dev.kubesim.service.storage.Head;
import dev.kubesim.service.storage.SimulationKey;
import dev.kubesim.service.tty.TerminalCall;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import javax.sql.DataSource;
import org.apache.pekko.actor.ActorRef;
import org.apache.pekko.actor.ActorSystem;
import org.apache.pekko.actor.Props;
import org.apache.pekko.cluster.sharding.ClusterSharding;
import org.apache.pekko.cluster.sharding.ClusterShardingSettings;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.SmartLifecycle;
import org.springframework.context.annotation.Conditional;
import org.springframework.context.annotation.Primary;
import org.springframework.core.env.Environment;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;
import reactor.core.publisher.MonoSink;
import reactor.core.scheduler.Schedulers;

/** Takes each call to the replica that has its simulation. It starts after that replica's own hosting, and stops first. */
@Component
@Primary
@Conditional(SeedsAreSet.class)
final class ShardedHosting implements Hosting, SmartLifecycle {
    private static final Logger LOG = LoggerFactory.getLogger(ShardedHosting.class);
    private static final Duration PEEK_TIMEOUT = Duration.ofSeconds(3);

    private final Set<MonoSink<byte[]>> unanswered = ConcurrentHashMap.newKeySet();
    private final LocalHosting local;
    private final ClusterProperties properties;
    private final Presence presence;
    private final ClusterTls tls;
    private volatile @Nullable Link link;

    private record Link(Membership membership, ActorRef switchboard) {}

    ShardedHosting(
            LocalHosting local,
            ClusterProperties properties,
            DataSource database,
            ServiceKeys keys,
            Environment environment) {
        checkState(
                PostgresConnections.isPostgres(environment.getProperty("spring.datasource.url")),
                "kubesim.cluster.seeds: replicas must share a PostgreSQL database; set spring.datasource.url");
        checkState(
                !environment.getProperty("kubesim.admin-token", "").isBlank(),
                "kubesim.cluster.seeds: replicas must share an admin token; set kubesim.admin-token");
        this.presence = new Presence(database);
        this.tls = ClusterTls.sharedThrough(keys);
        this.local = local;
        this.properties = properties;
    }

    @Override
    public Mono<Head> create(NewSimulation simulation) {
        return send(Operation.CREATE, simulation.key(), simulation).cast(Head.class);
    }

    @Override
    @SuppressWarnings("unchecked") // The keeper answers with what this very call gave.
    public <R> Mono<R> ask(SimulationKey key, Call<R> call) {
        return (Mono<R>) send(Operation.ASK, key, call);
    }

    @Override
    @SuppressWarnings("unchecked") // Likewise.
    public <R> Mono<R> reach(SimulationKey key, TerminalCall<R> call) {
        return (Mono<R>) send(Operation.REACH, key, call);
    }

    /** A simulation whose replica does not answer is not live, so a listing need not wait for it to move. */
    @Override
    public Mono<Head> peek(SimulationKey key) {
        return send(Operation.PEEK, key)
                .cast(Head.class)
                .timeout(PEEK_TIMEOUT, Mono.empty())
                .onErrorComplete(Reloaded.class);
    }

    @Override
    public Mono<Head> restore(SimulationKey key, Restoration wanted) {
        return send(Operation.RESTORE, key, wanted).cast(Head.class);
    }

    @Override
    public Mono<Void> hibernate(SimulationKey key) {
        return Reloaded.askingAgain(send(Operation.HIBERNATE, key)).then();
    }

    @Override
    public Mono<Void> forget(SimulationKey key) {
        return send(Operation.FORGET, key).onErrorComplete(Reloaded.class).then();
    }

    @Override
    public void start() {
        Membership membership = new Membership(properties, tls, presence.anyMember(), ShardedHosting::exit);
        ActorSystem system = membership.system();
        Duration patience = properties.patience();
        ClusterSharding sharding = ClusterSharding.get(system);
        ClusterShardingSettings settings = ClusterShardingSettings.create(system);
        ActorRef region = sharding.start(
                "simulations",
                Props.create(Keeper.class, () -> new Keeper(local, membership::isCurrent, patience)),
                settings,
                new Shards(),
                sharding.defaultShardAllocationStrategy(settings),
                Keeper.Signal.HAND_OVER);
        ActorRef switchboard =
                system.actorOf(Props.create(Switchboard.class, () -> new Switchboard(region, patience)), "switchboard");
        membership.awaitJoining();
        link = new Link(membership, switchboard);
        showPresence();
    }

    @Scheduled(fixedDelay = 5, timeUnit = TimeUnit.SECONDS)
    void showPresence() {
        if (isRunning()) {
            presence.show();
        }
    }

    /** Calls under way may still be answered during the handover. The rest are ended, streams among them. */
    @Override
    public void stop() {
        Link leaving = link;
        link = null;
        if (leaving != null) {
            leaving.membership().leave();
        }
        presence.withdraw();
        unanswered.forEach(answer -> answer.error(Reloaded.moved()));
    }

    @Override
    public boolean isRunning() {
        return link != null;
    }

    private Mono<Object> send(Operation operation, SimulationKey key, Object... argument) {
        return Mono.<byte[]>create(answer -> place(Shards.of(key), operation.encode(key, argument), answer))
                .publishOn(Schedulers.parallel())
                .flatMap(Outcomes::decode);
    }

    private void place(int shard, byte[] content, MonoSink<byte[]> answer) {
        unanswered.add(answer);
        answer.onDispose(() -> unanswered.remove(answer));
        Link current = link;
        if (current == null || !current.membership().isCurrent()) {
            answer.error(Problem.unavailable("this replica is joining or leaving its cluster"));
            return;
        }
        UUID call = UUID.randomUUID();
        List<Frame> pieces = Frame.split(Frame.Kind.CALL, shard, call, content);
        current.switchboard().tell(new Switchboard.Place(shard, call, pieces, answer), ActorRef.noSender());
        answer.onCancel(() -> current.switchboard().tell(new Switchboard.Cancel(call), ActorRef.noSender()));
    }

    /** Exiting waits for Pekko to stop, so it cannot happen on one of Pekko's threads. */
    @SuppressWarnings("SystemExitOutsideMain") // Only a new process can join the cluster again.
    private static void exit() {
        LOG.error("The cluster has gone on without this replica. It exits, and will join again when it is restarted");
        new Thread(() -> System.exit(1), "expelled").start();
    }
}
