package dev.kubesim.engine.program.nettools;

import dev.kubesim.engine.kernel.Stored;
import dev.kubesim.engine.network.Connection;
import dev.kubesim.engine.network.Internet;
import dev.kubesim.engine.program.client.Station;
import dev.kubesim.engine.shell.files.Capability;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Signal;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.process.Wait;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.shell.text.RealTool;
import dev.kubesim.engine.text.BadInputException;
import java.util.Collections;

/** The ping of BusyBox or of iputils. A ClusterIP never answers it: the proxy has rules for ports, and a ping has none. */
final class Ping {
    @Stored("ping")
    private record State(String ip, int sent, int received, long wakeMillis) {}

    private final Station station;
    private final Context context;
    private final Options options;

    Ping(Station station) {
        this.station = station;
        this.context = station.context();
        this.options = RealTool.of("ping", station.isBusyBox()).parse("c= W= w= i= q n 4", context.arguments());
        Numbers.whole(options, "c", 0);
    }

    Step run() {
        String host = options.operands(1, 1).get(0);
        State state = context.state(State.class).orElseGet(() -> begin(host));
        boolean enough = state.sent() >= options.count("c", Integer.MAX_VALUE);
        long deadline = context.startMillis() + Station.millis(options, "w", Station.FOR_EVER);
        if (context.signals().take().isPresent()
                || context.now() >= deadline
                || (enough && context.now() >= state.wakeMillis())) {
            summarize(host, state);
            return Step.exit(state.received() > 0 ? 0 : 1);
        }
        State next = context.now() >= state.wakeMillis() ? send(state) : state;
        return Step.await(Wait.until(Math.min(deadline, next.wakeMillis())), next);
    }

    private void summarize(String host, State state) {
        int lossPercent = state.sent() == 0 ? 0 : (int) (100L * (state.sent() - state.received()) / state.sent());
        context.stdout()
                .println("\n--- " + host + " ping statistics ---\n" + state.sent() + " packets transmitted, "
                        + state.received()
                        + (station.isBusyBox() ? " packets" : "") + " received, " + lossPercent + "% packet loss"
                        + (station.isBusyBox()
                                ? ""
                                : ", time " + Math.max(0, state.sent() - 1) * Station.millis(options, "i", 1000)
                                        + "ms"));
        if (state.received() > 0) {
            String times = String.join(
                    "/",
                    Collections.nCopies(
                            3,
                            station.network()
                                            .dryRun(station.peer(), state.ip(), 0)
                                            .delayMillis() + ".100"));
            context.stdout()
                    .println(
                            station.isBusyBox()
                                    ? "round-trip min/avg/max = " + times + " ms"
                                    : "rtt min/avg/max/mdev = " + times + "/0.000 ms");
        }
    }

    private State begin(String host) {
        // BusyBox takes a port here as anywhere, and ignores it.
        int colon = station.isBusyBox() ? host.lastIndexOf(':') : -1;
        if (colon >= 0 && Numbers.port(host.substring(colon + 1)).isEmpty()) {
            throw new BadInputException("bad port '" + host.substring(colon + 1) + "'");
        }
        String ip = station.resolve(colon < 0 ? host : host.substring(0, colon)).addresses().stream()
                .findFirst()
                .orElseThrow(() -> new BadInputException(
                        station.isBusyBox() ? "bad address '" + host + "'" : host + ": Name or service not known"));
        Internet.noticeForAddress(ip).ifPresent(context::notice);
        context.signals().trap(Signal.INT);
        context.stdout()
                .println("PING " + host + " (" + ip
                        + (station.isBusyBox() ? "): 56 data bytes" : ") 56(84) bytes of data."));
        if (!context.privileges().mayPing()
                || (needsRawSocket() && !context.privileges().has(Capability.NET_RAW))) {
            throw new BadInputException(
                    station.isBusyBox() ? "permission denied (are you root?)" : "socket: Operation not permitted");
        }
        return new State(ip, 0, 0, context.now() + Station.START_MILLIS);
    }

    /** A host that refuses a connection is a host that is there. */
    private State send(State state) {
        Connection echo = station.network().connect(station.peer(), state.ip(), 0, "ICMP");
        boolean answered = echo.isOpen() || echo.state() == Connection.State.REFUSED;
        if (answered && !options.has("q")) {
            context.stdout()
                    .println("64 bytes from " + state.ip()
                            + (station.isBusyBox() ? ": seq=" + state.sent() : ": icmp_seq=" + (state.sent() + 1))
                            + " ttl=" + (echo.to().node().equals(station.peer().node()) ? 64 : 62) + " time="
                            + echo.delayMillis() + ".100 ms");
        }
        long pause = state.sent() + 1 < options.count("c", Integer.MAX_VALUE)
                ? Station.millis(options, "i", 1000)
                : answered ? echo.delayMillis() : Station.millis(options, "W", 10_000);
        return new State(state.ip(), state.sent() + 1, state.received() + (answered ? 1 : 0), context.now() + pause);
    }

    /** Alpine patches BusyBox's to do without. */
    private boolean needsRawSocket() {
        return context.isApplet() && !context.files().exists("/etc/alpine-release");
    }
}
