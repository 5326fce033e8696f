package dev.kubesim.engine.network;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import dev.kubesim.engine.apiserver.StoreReader;
import dev.kubesim.engine.kernel.Actor;
import dev.kubesim.engine.kernel.Kernel;
import dev.kubesim.engine.kernel.MessageKind;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Work;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.SortedMap;
import java.util.TreeMap;

/** Steady clients, as flows. They are worked out again when something changes, so their cost does not grow with their rate. */
public final class Traffic {
    private static final int MAX_CLIENTS = 100;
    private static final int MAX_URL_LENGTH = 2048;
    private static final long MAX_RATE = 1_000_000;

    private record Load(String podUid, int port, double rate) {}

    private static final class State {
        final SortedMap<String, Flow> flows = new TreeMap<>();
        SortedMap<String, Load> loads = new TreeMap<>();
    }

    /** Who last set each client. Two labs are equal whoever that was. */
    private record Setters(SortedMap<String, Actor> byClient) {}

    private final Kernel kernel;
    private final SortedMap<String, Actor> setters;
    private final StoreReader store;
    private final Forecaster forecaster;
    private final Faults faults;
    private final State state;

    Traffic(Kernel kernel, StoreReader store, Forecaster forecaster, Faults faults) {
        this.store = store;
        this.kernel = kernel;
        this.forecaster = forecaster;
        this.faults = faults;
        this.setters = kernel.stateOutsideDigest("traffic-setters", Setters.class, () -> new Setters(new TreeMap<>()))
                .byClient();
        this.state = kernel.state("traffic", State.class, State::new);
    }

    /** Starts a client, or changes one, which keeps its counts. The scheme is http, https or tcp. */
    public void set(Actor actor, String name, String url, double requestsPerSecond) {
        if (!(requestsPerSecond >= 0 && requestsPerSecond <= MAX_RATE)) {
            throw new BadInputException("requestsPerSecond: must be between 0 and " + MAX_RATE);
        } else if (state.flows.size() >= MAX_CLIENTS && !state.flows.containsKey(name)) {
            throw new BadInputException("a simulation has at most " + MAX_CLIENTS + " traffic clients");
        }
        check(url);
        Flow flow = state.flows.computeIfAbsent(name, unused -> new Flow());
        setters.put(name, actor);
        flow.url = url;
        flow.requestsPerSecond = requestsPerSecond;
        recompute();
    }

    private static void check(String text) {
        if (text.length() > MAX_URL_LENGTH) {
            throw new BadInputException("url: must be at most " + MAX_URL_LENGTH + " characters");
        }
        Url url;
        try {
            url = Url.parse(text);
        } catch (BadInputException malformed) {
            throw new BadInputException("url: " + malformed.getMessage(), malformed);
        }
        if (!url.isHttp() && !url.scheme().equals("tcp")) {
            throw new BadInputException("url: the scheme must be http, https or tcp, not " + url.scheme());
        }
    }

    /** Returns whether there was such a client. */
    public boolean remove(String name) {
        setters.remove(name);
        boolean existed = state.flows.remove(name) != null;
        recompute();
        return existed;
    }

    public List<JsonObject> clients() {
        List<JsonObject> clients = new ArrayList<>();
        state.flows.forEach((name, flow) -> {
            Flow.Counts total = flow.total(kernel.now());
            Flow.Counts recent = flow.recent(kernel.now());
            double successRate = flow.current().successRate();
            clients.add(JsonObject.of("name", name, "url", flow.url, "requestsPerSecond", flow.requestsPerSecond)
                    .with("effectiveRequestsPerSecond", flow.current().rate())
                    .with("successRate", rounded(successRate))
                    .with(
                            "recentSuccessRate",
                            rounded(recent.sent() == 0 ? successRate : 1 - recent.failed() / recent.sent()))
                    .with("sent", Math.round(total.sent()))
                    .with("failed", Math.round(total.failed()))
                    .with("reason", flow.reason)
                    .withAll(Optional.ofNullable(setters.get(name))
                            .map(Actor::toJson)
                            .orElse(JsonObject.EMPTY)));
        });
        return clients;
    }

    /** The share of all clients' requests in the last ten seconds that succeeded; empty if there were none. */
    public OptionalDouble recentSuccessRate() {
        double sent = 0;
        double failed = 0;
        for (Flow flow : state.flows.values()) {
            Flow.Counts recent = flow.recent(kernel.now());
            sent += recent.sent();
            failed += recent.failed();
        }
        return sent == 0 ? OptionalDouble.empty() : OptionalDouble.of(rounded(1 - failed / sent));
    }

    private static double rounded(double share) {
        return Math.rint(share * 1e6) / 1e6;
    }

    boolean isIdle() {
        return state.flows.isEmpty();
    }

    void recompute() {
        Map<String, Forecast> forecasts =
                store.limited(() -> new TreeMap<>(Maps.transformValues(state.flows, flow -> forecast(flow.url))));
        SortedMap<String, Load> loads = new TreeMap<>();
        state.flows.forEach((name, flow) -> {
            Forecast forecast = requireNonNull(forecasts.get(name));
            double rate = Math.min(MAX_RATE, flow.requestsPerSecond * faults.loadFactor(name));
            flow.change(kernel.now(), rate, forecast.successRate());
            if (!forecast.reason().equals(flow.reason) && !forecast.reason().isEmpty()) {
                kernel.feed().message(MessageKind.ERROR, "kube-proxy", "client", () -> name + ": " + forecast.reason());
            }
            flow.reason = forecast.reason();
            for (Forecast.Share share : forecast.shares()) {
                loads.merge(
                        share.podUid() + ":" + share.port(),
                        new Load(share.podUid(), share.port(), rate * share.part()),
                        (one, other) -> new Load(one.podUid(), one.port(), one.rate() + other.rate()));
                kernel.feed()
                        .message(
                                MessageKind.CLIENT,
                                "client",
                                "pod/" + share.pod(),
                                () -> name + ": " + Math.round(rate * share.part()) + " requests a second");
            }
        });
        offer(loads);
    }

    /** The clients share one limit, and those that come after it has been reached fail at once. */
    private Forecast forecast(String url) {
        try {
            return forecaster.of(Url.parse(url), Balancer.EVENLY);
        } catch (Work.Exceeded e) {
            return Forecast.failure("KubeSim gave up following the clients' requests: " + e.getMessage());
        }
    }

    private void offer(SortedMap<String, Load> loads) {
        SortedMap<String, Load> former = state.loads;
        state.loads = loads;
        former.forEach((key, load) -> {
            if (!loads.containsKey(key)) {
                forecaster.servers().setLoad(load.podUid(), load.port(), 0);
            }
        });
        loads.forEach((key, load) -> {
            if (!load.equals(former.get(key))) {
                forecaster.servers().setLoad(load.podUid(), load.port(), load.rate());
            }
        });
    }
}
