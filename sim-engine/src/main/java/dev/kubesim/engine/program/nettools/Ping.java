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
import dev.kubesim.engine.text.BadInputException;

/** BusyBox's ping. A ClusterIP never answers it: the proxy has rules for ports, and a ping has none. */
final class Ping {
    @Stored("ping")
    private record State(String ip, int sent, int received, long wakeMillis) {}

    private final Station station;
    private final Context context;
    private final Options options;

    Ping(Station station) {
        this.station = station;
        this.context = station.context();
        this.options = new Options("c= W= w= i= q n 4", context.arguments());
    }

    Step run() {
        String host = options.operands(1, 1).get(0);
        State state = context.state(State.class).orElseGet(() -> begin(host));
        boolean enough = state.sent() >= options.count("c", Integer.MAX_VALUE);
        long deadline = context.startMillis() + Station.millis(options, "w", Station.FOR_EVER);
        if (context.takeSignal().isPresent()
                || context.now() >= deadline
                || (enough && context.now() >= state.wakeMillis())) {
            int lossPercent = state.sent() == 0 ? 0 : (int) (100L * (state.sent() - state.received()) / state.sent());
            context.stdout()
                    .println("\n--- " + host + " ping statistics ---\n" + state.sent() + " packets transmitted, "
                            + state.received() + " packets received, " + lossPercent + "% packet loss");
            return Step.exit(state.received() > 0 ? 0 : 1);
        }
        State next = context.now() >= state.wakeMillis() ? send(state) : state;
        return Step.await(Wait.until(Math.min(deadline, next.wakeMillis())), next);
    }

    private State begin(String host) {
        String ip = station.resolve(host).addresses().stream()
                .findFirst()
                .orElseThrow(() -> new BadInputException("bad address '" + host + "'"));
        Internet.noticeForAddress(ip).ifPresent(context::notice);
        context.trap(Signal.INT);
        context.stdout().println("PING " + host + " (" + ip + "): 56 data bytes");
        if (!context.mayPing() || (needsRawSocket() && !context.has(Capability.NET_RAW))) {
            throw new BadInputException("permission denied (are you root?)");
        }
        return new State(ip, 0, 0, context.now() + Station.START_MILLIS);
    }

    /** A host that refuses a connection is a host that is there. */
    private State send(State state) {
        Connection echo = station.network().connect(station.peer(), state.ip(), 0, "ICMP");
        boolean answered = echo.state() != Connection.State.TIMED_OUT;
        if (answered && !options.has("q")) {
            context.stdout()
                    .println("64 bytes from " + state.ip() + ": seq=" + state.sent() + " ttl=63 time="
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
