package dev.kubesim.service.tty;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import dev.kubesim.engine.kernel.Actor;
import dev.kubesim.engine.shell.process.Window;
import dev.kubesim.service.budget.Lease;
import dev.kubesim.service.problem.Problem;
import dev.kubesim.service.storage.SimulationKey;
import dev.kubesim.service.storage.StoredTab;
import dev.kubesim.service.threads.RealTime;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** One lab's terminals on this replica. They stay while the lab hibernates, for as long as anyone looks at them. */
public final class LabTerminals {
    private static final int MAX_TABS_OF_CALLER = 8;
    private static final int MAX_TABS = 32;

    /** Of unread output and input. The 16 MiB that a command may print are twice that if they are all newlines. */
    private static final int MAX_HELD_BYTES = 34 << 20;

    /** After work of some length, a lab's keys go behind its classmates' for this many times as long. */
    private static final int YIELD_FACTOR = 10;

    final SimulationKey key;

    /** Its lab is being handed to another replica, or the service is stopping. */
    volatile boolean isLeaving;

    private final TerminalRegistry registry;
    private final Lease lease;
    private final List<Terminal> all = new CopyOnWriteArrayList<>();
    private final Map<Long, Seat> seats = new ConcurrentHashMap<>();
    private final AtomicLong rank = new AtomicLong();
    private long heldBytes;

    record Seat(Viewer viewer, Terminal terminal) {}

    LabTerminals(SimulationKey key, List<StoredTab> stored, TerminalRegistry registry, Lease lease) {
        this.key = key;
        this.registry = registry;
        this.lease = lease;
        stored.forEach(tab -> all.add(new Tab(this, tab)));
    }

    List<Terminal> all() {
        return all;
    }

    void add(Terminal terminal) {
        all.add(terminal);
    }

    void remove(Terminal terminal) {
        all.remove(terminal);
    }

    List<Tab> tabsOf(Actor actor) {
        return tabs().filter(tab -> tab.identity.owner().equals(ownerOf(actor))).toList();
    }

    Optional<Tab> find(Actor actor, String name) {
        return tabsOf(actor).stream()
                .filter(tab -> tab.identity.name().equals(name))
                .findFirst();
    }

    Optional<Tab> withShell(String shell) {
        return tabs().filter(tab -> tab.identity.shell().equals(shell)).findFirst();
    }

    /**
     * The learner's tab has the shell that {@code /exec} knows by the same name. A visitor's has a name with a space, which no
     * call can give, so nobody else reads its history.
     */
    Tab addTab(Actor actor, String name, Window window) {
        if (tabsOf(actor).size() >= MAX_TABS_OF_CALLER || tabs().count() >= MAX_TABS) {
            throw Problem.tooManyRequests("a caller has at most " + MAX_TABS_OF_CALLER
                    + " tabs in a simulation, and all" + " callers " + MAX_TABS + "; close one first");
        }
        String owner = ownerOf(actor);
        String digest = Hashing.sha256().hashString(owner + " " + name, UTF_8).toString();
        String shell = actor.isVisitor() || withShell(name).isPresent() ? "tab " + digest.substring(0, 12) : name;
        Tab tab = new Tab(
                this,
                new StoredTab.Identity(UUID.randomUUID().toString(), owner, name, shell, System.currentTimeMillis()),
                actor,
                window);
        all.add(tab);
        return tab;
    }

    void enter(Viewer viewer, Terminal terminal) {
        seats.put(viewer.id, new Seat(viewer, terminal));
    }

    void leave(Viewer viewer) {
        seats.remove(viewer.id);
    }

    Optional<Seat> seat(long viewerId) {
        return Optional.ofNullable(seats.get(viewerId));
    }

    /** With those that have ended and are still being read. */
    List<Terminal> viewed() {
        return seats.values().stream().map(Seat::terminal).distinct().toList();
    }

    Stream<Terminal> held() {
        return Stream.concat(all.stream(), viewed().stream()).distinct();
    }

    boolean isWatched() {
        return !all.isEmpty()
                && all.stream().anyMatch(each -> each.commandId != Terminal.NO_COMMAND && !each.viewers.isEmpty());
    }

    Stream<Tab> tabs() {
        return all.stream().filter(Tab.class::isInstance).map(Tab.class::cast);
    }

    void call(Consumer<TerminalLink> errand, boolean breaksIn, Consumer<Throwable> onFailure) {
        registry.call(key, errand, breaksIn, onFailure);
    }

    /** Has the lab take a turn, and wakes it if need be. */
    void nudge() {
        if (!isLeaving) {
            call(link -> {}, false, failure -> {});
        }
    }

    void wake() {
        if (!registry.isLoaded(key)) {
            nudge();
        }
    }

    void execute(Runnable work) {
        registry.execute(key, Math.max(rank.get(), RealTime.now()), () -> {
            long start = RealTime.now();
            work.run();
            rank.set(start + YIELD_FACTOR * (RealTime.now() - start));
        });
    }

    /** @param isUrgent false to wait for more, up to a second */
    void store(Tab tab, boolean isUrgent) {
        registry.writer.add(tab, isUrgent);
    }

    /** Outside any terminal's lock. */
    void charge(long moreBytes) {
        if (hold(moreBytes) > MAX_HELD_BYTES && moreBytes > 0) {
            held().max(Comparator.comparingLong(each -> each.viewers.chargedBytes()))
                    .ifPresent(largest -> largest.change(largest::shed));
        }
    }

    private synchronized long hold(long moreBytes) {
        heldBytes += moreBytes;
        lease.hold(Math.max(0, heldBytes));
        lease.awaitClient(() -> held().forEach(each -> each.change(each::shed)));
        lease.credit(Math.max(0, -moreBytes));
        return heldBytes;
    }

    void close() {
        lease.close();
    }

    private static String ownerOf(Actor actor) {
        return (actor.isStudent() ? "student " : "instructor ") + actor.name();
    }
}
