package dev.kubesim.engine.program.nginx;

import dev.kubesim.engine.network.Headers;
import dev.kubesim.engine.network.HttpCall;
import dev.kubesim.engine.network.HttpReply;
import dev.kubesim.engine.node.image.Template;
import dev.kubesim.engine.node.runtime.ContainerProgram;
import dev.kubesim.engine.node.runtime.ProgramContext;
import dev.kubesim.engine.program.client.Station;
import dev.kubesim.engine.program.nginx.config.Check;
import dev.kubesim.engine.program.nginx.config.Configuration;
import dev.kubesim.engine.program.nginx.config.Site;
import dev.kubesim.engine.program.nginx.http.Exchange;
import dev.kubesim.engine.program.web.LostImage;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.text.Bytes;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The nginx command, and the server that it becomes. */
public final class Nginx implements ContainerProgram {
    public static final String NAME = "nginx";

    @Override
    public List<Class<?>> states() {
        return List.of(Master.class);
    }

    @Override
    public Step run(ProgramContext context) {
        Master master = context.state(Master.class).orElse(null);
        if (master == null) {
            return new Startup(context).begin();
        }
        return switch (master.stage) {
            case BINDING -> new Startup(context).bindAgain(master);
            case DETACHED -> new MasterProcess(context, master, master.configuration(context)).start();
            case ADOPTED -> new MasterProcess(context, master, master.configuration(context)).adopt();
            default -> new MasterProcess(context, master, master.configuration(context)).carryOn();
        };
    }

    @Override
    public HttpReply answer(ProgramContext context, int port, HttpCall call) {
        return LostImage.answer(context)
                .or(() -> exchange(context, port, call, false).map(Exchange::reply))
                .orElseGet(Nginx::silence);
    }

    @Override
    public HttpReply serve(ProgramContext context, int port, HttpCall call) {
        Optional<Exchange> exchange = exchange(context, port, call, true);
        exchange.ifPresent(Exchange::writeLogs);
        return LostImage.answer(context).or(() -> exchange.map(Exchange::reply)).orElseGet(Nginx::silence);
    }

    @Override
    public HttpReply refuse(ProgramContext context, int port, String line, String clientIp) {
        return serve(context, port, new HttpCall(line, "", Headers.NONE, Bytes.EMPTY, clientIp).withVersion(""));
    }

    /** Only for a probe that rests: {@link #serve} has written the line of a request that was sent. */
    @Override
    public Optional<Template> accessLine(ProgramContext context, int port, HttpCall call, HttpReply reply) {
        return context.isQuestion()
                ? exchange(context, port, call, false).flatMap(Exchange::logText)
                : Optional.empty();
    }

    @Override
    public List<String> anyAddresses(ProgramContext context, int port) {
        return context.state(Master.class).orElseThrow().configuration(context).sites().stream()
                .filter(site -> site.port() == port && site.isOnEveryAddress())
                .map(site -> site.address().equals(Site.ANY_ADDRESS) ? site.address() : "::")
                .toList();
    }

    @Override
    public boolean speaksTls(ProgramContext context, int port) {
        return context.state(Master.class).orElseThrow().configuration(context).sites().stream()
                .anyMatch(site -> site.port() == port && site.isSecure());
    }

    @Override
    public Optional<String> certificates(ProgramContext context, int port, boolean fromLoopback, String serverName) {
        Master master = context.state(Master.class).orElseThrow();
        Configuration configuration = master.configuration(context);
        return Listening.siteFor(configuration, port, fromLoopback)
                .flatMap(site -> Stream.of(Exchange.serverNamed(context, site, serverName), site.defaultServer())
                        .flatMap(server -> Check.KeyPair.of(server, configuration.invocation()).stream())
                        .findFirst())
                .map(Check.KeyPair::name)
                .filter(master.certificates::has)
                .map(master.certificates::string);
    }

    /** Empty if no worker takes the connection. */
    private static Optional<Exchange> exchange(ProgramContext context, int port, HttpCall call, boolean isSent) {
        Master master = context.state(Master.class).orElseThrow();
        Configuration configuration = master.configuration(context);
        return Listening.siteFor(configuration, port, call.isFromLoopback())
                .filter(site -> master.stage != Master.Stage.DESERTED)
                .map(site -> new Exchange(context, configuration, master.workers, site, call, isSent));
    }

    /** An answer that no client waits long enough for. */
    private static HttpReply silence() {
        return HttpReply.text(504, "").taking(Station.FOR_EVER);
    }
}
