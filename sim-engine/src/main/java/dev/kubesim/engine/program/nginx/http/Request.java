package dev.kubesim.engine.program.nginx.http;

import com.google.common.base.CharMatcher;
import dev.kubesim.engine.network.Headers;
import dev.kubesim.engine.network.HttpCall;
import dev.kubesim.engine.network.HttpReply;
import dev.kubesim.engine.node.runtime.ProgramContext;
import dev.kubesim.engine.program.nginx.config.Block;
import dev.kubesim.engine.program.nginx.config.Configuration;
import dev.kubesim.engine.program.nginx.config.Interpolation;
import dev.kubesim.engine.program.nginx.config.LogTarget;
import dev.kubesim.engine.program.nginx.config.Severity;
import dev.kubesim.engine.program.nginx.config.Site;
import dev.kubesim.engine.program.web.Uris;
import dev.kubesim.engine.program.web.Wording;
import dev.kubesim.engine.shell.files.FileAccess;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.engine.text.Work;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** One request on its way through nginx. It lives within one call of the program. */
final class Request {
    private static final int MAX_EXPANDED_CHARACTERS = 1 << 20;

    final ProgramContext context;
    final Configuration configuration;
    final Workers workers;
    final Site site;
    final HttpCall call;

    /** Whether it was really sent. If not, nothing may change. */
    final boolean isSent;

    final FileAccess files;
    final Variables variables = new Variables(this);

    Block server;
    /** The innermost block that is in force. */
    Block block;

    String method;
    String client;
    String uri = "";
    String query;

    /** Whether nginx itself has chosen the path, so that the client's spelling of it no longer counts. */
    boolean isInternal;
    /** Whether a rewrite has taken the path away from its location, and stayed there. */
    boolean hasLeftLocation;
    /** Whether "try_files" has found the path under an alias of an expression. */
    boolean addsUriToAlias;

    /** Those that phases have added: Location, WWW-Authenticate. */
    Headers headers = Headers.NONE;

    /** Whether a phase has ended it with a status alone. */
    boolean hasFailed;

    long millis;
    boolean isSteady = true;
    final List<Proxy.Attempt> attempts = new ArrayList<>();
    Headers upstreamHeaders = Headers.NONE;

    @Nullable
    HttpReply reply;

    Request(
            ProgramContext context,
            Configuration configuration,
            Workers workers,
            Site site,
            HttpCall call,
            boolean isSent) {
        this.context = context;
        this.configuration = configuration;
        this.workers = workers;
        this.site = site;
        this.call = call;
        this.isSent = isSent;
        files = context.process().filesAs(workers.user);
        server = site.defaultServer();
        block = server;
        method = call.method();
        client = call.clientIp();
        query = Uris.queryOf(call.path());
    }

    Work work() {
        return context.process();
    }

    long now() {
        return context.process().now();
    }

    boolean isGetOrHead() {
        return method.equals("GET") || method.equals("HEAD");
    }

    String line() {
        return (call.method() + " " + call.path() + " " + call.version()).strip();
    }

    String serverName() {
        return CharMatcher.is('.').trimLeadingFrom(Site.namesOf(server).get(0));
    }

    String host() {
        String host = Uris.hostOf(call.header("Host"));
        return host.isEmpty() ? serverName() : host;
    }

    String serverAddress() {
        return call.isFromLoopback() ? "127.0.0.1" : context.sandbox().ip();
    }

    String signature() {
        return block.value("server_tokens", "on").equals("off")
                ? "nginx"
                : "nginx/" + context.image().version();
    }

    /** The type that the path's extension has. */
    String contentType() {
        return block.typeOf(Uris.extensionOf(uri)).orElseGet(() -> block.value("default_type", "text/plain"));
    }

    /** The client's headers, without those that nginx drops for the underscore in their names. */
    List<Headers.Header> clientHeaders() {
        boolean keepsAll = server.flag("underscores_in_headers", false) || !server.flag("ignore_invalid_headers", true);
        work().charge(100L * call.headers().all().size());
        return call.headers().all().stream()
                .filter(header -> keepsAll || !header.name().contains("_"))
                .toList();
    }

    String expand(String text) {
        return expand(text, variables::get);
    }

    String expand(String text, UnaryOperator<String> values) {
        work().charge(50 + 5L * text.length());
        long[] length = {text.length()};
        return Interpolation.expand(text, name -> {
            String value = values.apply(name);
            work().charge(200L + value.length());
            length[0] += value.length();
            if (length[0] > MAX_EXPANDED_CHARACTERS) {
                throw new BadInputException("kubesim: a value in nginx holds at most 1 MiB");
            }
            return value;
        });
    }

    Outcome redirect(int status, String location) {
        headers = headers.with("Location", location);
        return new Outcome.Status(status);
    }

    /** Logs an error, and ends with the status. */
    Outcome fail(int status, String template, Object... values) {
        log(Severity.ERROR, Wording.of(template, values), "");
        return new Outcome.Status(status);
    }

    /** @param upstream the URL that was being asked, or "" */
    void log(Severity severity, String message, String upstream) {
        List<LogTarget> targets = LogTarget.of(block, configuration.invocation());
        isSteady &= targets.stream().noneMatch(target -> target.takes(severity));
        if (isSent) {
            String about = Wording.of(", client: %s, server: %s, request: '%s'", client, serverName(), line())
                    + detail("upstream", upstream)
                    + detail("host", call.header("Host"))
                    + detail("referrer", call.header("Referer"));
            new ErrorLog(context, targets, false)
                    .write(severity, workerPid(), "*" + workers.requests + " " + message + about);
        }
    }

    int workerPid() {
        return context.process().workers().pids().stream()
                .findFirst()
                .orElse(context.process().id().pid());
    }

    /** @param what is not simulated, as the subject of a sentence */
    void notice(String what) {
        context.noteNotice(ErrorLog.notSimulated(what));
    }

    /** For what cannot be answered at all without it. */
    Outcome unsimulated(String what) {
        notice(what);
        return Outcome.Content.of(501, "text/plain", Bytes.utf8("kubesim: " + ErrorLog.notSimulated(what) + "\n"));
    }

    private static String detail(String name, String value) {
        return value.isEmpty() ? "" : Wording.of(", %s: '%s'", name, value);
    }
}
