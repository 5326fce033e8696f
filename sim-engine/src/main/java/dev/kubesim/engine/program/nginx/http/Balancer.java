package dev.kubesim.engine.program.nginx.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.google.common.hash.Hashing;
import com.google.common.math.LongMath;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * Chooses among an upstream's addresses for one request. Each gains its weight in credit at every choice, and the richest is
 * chosen and pays for all: weights of 2 and 1 give a, b, a.
 */
final class Balancer {
    private static final int MAX_TURNS = 50;

    private final Request request;
    private final String name;
    private final List<Peer> untried;
    private final boolean isSingle;
    private final Optional<String> hashKey;
    private final SortedMap<String, Peer.Standing> standings;

    /** @param remembers whether later requests know how these addresses fared */
    Balancer(Request request, String name, List<Peer> peers, Optional<String> hashKey, boolean remembers) {
        this.request = request;
        this.name = name;
        this.untried = new ArrayList<>(peers);
        this.isSingle = peers.size() == 1;
        this.hashKey = hashKey;
        SortedMap<String, Peer.Standing> known = requireNonNullElse(request.workers.standings, new TreeMap<>());
        request.work().charge(100L * known.size());
        standings = request.isSent && remembers ? known : new TreeMap<>(known);
        if (request.isSent && remembers && !isSingle) {
            request.workers.standings = known;
        }
    }

    boolean hasUntried() {
        return !untried.isEmpty();
    }

    /** Empty if none is left that is thought to be up. */
    Optional<Peer> next() {
        request.work().charge(1000L * untried.size());
        List<Peer> up = untried.stream().filter(this::isUp).toList();
        boolean needsBackup = up.stream().allMatch(Peer::isBackup);
        List<Peer> candidates =
                up.stream().filter(peer -> peer.isBackup() == needsBackup).toList();
        if (candidates.isEmpty()) {
            return Optional.empty();
        }
        Peer chosen = isSingle
                ? candidates.get(0)
                : hashKey.map(key -> byHash(candidates, key))
                        .orElseGet(() -> request.isSent ? inTurn(candidates) : byWeight(candidates));
        untried.remove(chosen);
        return Optional.of(chosen);
    }

    /** Returns whether the address is now left alone for a while. */
    boolean report(Peer peer, boolean hasFailed) {
        if (isSingle) {
            return false;
        }
        Peer.Standing before = standingOf(peer);
        Peer.Standing after = new Peer.Standing(
                before.credit(), hasFailed ? before.fails() + 1 : 0, hasFailed ? request.now() + request.millis : 0);
        standings.put(name + " " + peer, after);
        return peer.hasFailedEnough(after);
    }

    private boolean isUp(Peer peer) {
        Peer.Standing standing = standingOf(peer);
        return isSingle
                || !peer.hasFailedEnough(standing)
                || request.now() - standing.failedAtMillis() > peer.failMillis();
    }

    private static Peer byHash(List<Peer> candidates, String key) {
        return candidates.get(Hashing.consistentHash(Hashing.murmur3_128().hashString(key, UTF_8), candidates.size()));
    }

    /** Each has as many of the turns as its weight says. */
    private Peer byWeight(List<Peer> candidates) {
        long total = candidates.stream().mapToLong(Peer::weight).sum();
        long unit = Math.max(
                total / MAX_TURNS, candidates.stream().mapToLong(Peer::weight).reduce(0, LongMath::gcd));
        return request.context
                .upstreams()
                .spreadOver(candidates.stream()
                        .flatMap(peer ->
                                Collections.nCopies((int) Math.max(1, peer.weight() / Math.max(1, unit)), peer)
                                        .stream())
                        .toList());
    }

    private Peer inTurn(List<Peer> candidates) {
        Peer richest = candidates.get(0);
        for (Peer peer : candidates) {
            credit(peer, peer.weight());
            richest = standingOf(peer).credit() > standingOf(richest).credit() ? peer : richest;
        }
        credit(richest, -candidates.stream().mapToLong(Peer::weight).sum());
        return richest;
    }

    private void credit(Peer peer, long amount) {
        Peer.Standing standing = standingOf(peer);
        standings.put(
                name + " " + peer,
                new Peer.Standing(standing.credit() + amount, standing.fails(), standing.failedAtMillis()));
    }

    private Peer.Standing standingOf(Peer peer) {
        return standings.getOrDefault(name + " " + peer, Peer.Standing.FRESH);
    }
}
