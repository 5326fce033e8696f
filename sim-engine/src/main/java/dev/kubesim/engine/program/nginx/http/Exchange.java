package dev.kubesim.engine.program.nginx.http;

import com.google.common.base.Ascii;
import dev.kubesim.engine.network.HttpCall;
import dev.kubesim.engine.network.HttpReply;
import dev.kubesim.engine.node.image.Template;
import dev.kubesim.engine.node.runtime.ProgramContext;
import dev.kubesim.engine.program.nginx.config.Block;
import dev.kubesim.engine.program.nginx.config.Configuration;
import dev.kubesim.engine.program.nginx.config.Severity;
import dev.kubesim.engine.program.nginx.config.Site;
import dev.kubesim.engine.program.web.Errno;
import dev.kubesim.engine.program.web.LogFiles;
import dev.kubesim.engine.program.web.Wording;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.engine.text.Regexes;
import java.util.List;
import java.util.Optional;

/** One request and its answer. */
public final class Exchange {
    private final Request request;
    private final HttpReply reply;
    private final List<AccessLog.Line> lines;

    /** @param isSent false to learn only what the request would get */
    public Exchange(
            ProgramContext context,
            Configuration configuration,
            Workers workers,
            Site site,
            HttpCall call,
            boolean isSent) {
        workers.requests += isSent ? 1 : 0;
        context.process().charge(10_000 + 50L * call.path().length());
        request = new Request(context, configuration, workers, site, call, isSent);
        reply = new Responses(request, new Phases(request).run()).build();
        request.reply = reply;
        lines = new AccessLog(request).lines();
    }

    /** The server that a handshake chooses, before there is a request. */
    public static Block serverNamed(ProgramContext context, Site site, String name) {
        Context process = context.process();
        return name.isEmpty()
                ? site.defaultServer()
                : Servers.named(process, site, Ascii.toLowerCase(name), expression -> {
                    try {
                        return Regexes.matcher(expression.compile(process), name, process)
                                .find();
                    } catch (BadInputException unsimulated) {
                        return false;
                    }
                });
    }

    /** A probe may rest only if all that its request leaves is a line that the container's log can repeat. */
    public HttpReply reply() {
        boolean isSteady = request.isSteady && lines.stream().allMatch(line -> request.context.leadsToLog(line.path()));
        return reply.status() == Pages.CLOSE && reply.body().isEmpty()
                ? HttpReply.NOT_HTTP
                : reply.taking(Math.max(1, request.millis)).withSteady(isSteady);
    }

    public void writeLogs() {
        for (AccessLog.Line line : lines) {
            if (!request.configuration.logs().contains(line.path())) {
                Errno.ofTrying(() -> request.files.append(line.path(), Bytes.EMPTY))
                        .ifPresent(errno -> request.log(
                                Severity.CRIT,
                                Wording.of("open() '%s' failed %s while logging request", line.path(), errno),
                                ""));
            }
            LogFiles.write(request.context, line.path(), line.text().at(request.now()));
        }
    }

    /** What the container's log gets for it, still without the time. */
    public Optional<Template> logText() {
        return lines.stream()
                .map(line -> line.text().text())
                .reduce(String::concat)
                .map(Template::new);
    }
}
