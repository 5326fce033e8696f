package dev.kubesim.engine.program.nginx.http;

import com.google.common.base.Ascii;
import dev.kubesim.engine.network.HttpCall;
import dev.kubesim.engine.program.nginx.config.Block;
import dev.kubesim.engine.program.nginx.config.Directive;
import dev.kubesim.engine.program.nginx.config.Match;
import dev.kubesim.engine.program.nginx.config.Units;
import dev.kubesim.engine.program.web.Uris;
import dev.kubesim.engine.program.web.Wording;
import dev.kubesim.engine.text.Bytes;
import java.util.List;
import java.util.Optional;

/** Takes a request through nginx's phases, as often as it is redirected, until there is content to send. */
final class Phases {
    /** How often nginx lets the path change. */
    private static final int MAX_CHANGES = 10;

    private static final List<String> SINGLE_HEADERS =
            List.of("Host", "Content-Length", "Authorization", "Transfer-Encoding");

    private static final String CYCLE = "rewrite or internal redirection cycle while ";

    private final Request request;
    private int changes;
    private boolean isOnErrorPage;
    /** The status that an error's page is sent with; 0 for the page's own. */
    private int errorStatus;

    Phases(Request request) {
        this.request = request;
    }

    static Optional<Directive> errorPageFor(Request request, int status) {
        List<Directive> pages = request.block.inherited("error_page");
        request.work().charge(100L * pages.size());
        return pages.stream()
                .filter(page -> page.arguments().contains(String.valueOf(status)))
                .findFirst();
    }

    Outcome.Content run() {
        Outcome outcome = begin();
        while (!(outcome instanceof Outcome.Content)) {
            if (outcome instanceof Outcome.Status status) {
                outcome = explain(status.code());
            } else if (outcome instanceof Outcome.Redirect redirect) {
                outcome = restart(redirect);
            } else if (outcome instanceof Outcome.Named named) {
                outcome = enter(named.location());
            }
        }
        Outcome.Content content = (Outcome.Content) outcome;
        return errorStatus == 0 ? content : content.withStatus(errorStatus);
    }

    private Outcome begin() {
        HttpCall call = request.call;
        Optional<String> uri = Uris.normalize(Uris.pathOf(call.path()), request.server.flag("merge_slashes", true));
        boolean repeatsOne = SINGLE_HEADERS.stream()
                .anyMatch(name -> call.headers().all().stream()
                                .filter(header -> header.isNamed(name))
                                .count()
                        > 1);
        if (uri.isEmpty()
                || repeatsOne
                || (call.header("Host").isEmpty() && call.version().equals("HTTP/1.1"))) {
            return new Outcome.Status(400);
        }
        request.uri = uri.get();
        request.server = Servers.serverFor(request);
        request.block = request.server;
        if (request.site.isSecure() && !call.isSecure()) {
            return new Outcome.Status(Pages.PLAIN_TO_SECURE_PORT);
        } else if (List.of("TRACE", "CONNECT").contains(request.method)) {
            return new Outcome.Status(405);
        }
        new Access(request).trustProxies();
        return fromServer();
    }

    private Outcome restart(Outcome.Redirect redirect) {
        if (++changes > MAX_CHANGES) {
            return request.fail(500, CYCLE + "internally redirecting to '%s'", redirect.uri());
        }
        request.uri = redirect.uri();
        request.query = redirect.query();
        request.isInternal = true;
        request.addsUriToAlias = false;
        return fromServer();
    }

    private Outcome enter(String name) {
        if (++changes > MAX_CHANGES) {
            return request.fail(500, CYCLE + "redirect to named location '%s'", name);
        }
        for (Directive location : request.server.own("location")) {
            if (location.body().match().equals(new Match(Match.Kind.NAMED, name))) {
                request.block = location.body();
                return inLocation();
            }
        }
        return request.fail(500, "could not find named location '%s'", name);
    }

    private Outcome fromServer() {
        request.block = request.server;
        return new Rewrites(request).run(request.server).orElseGet(this::findLocation);
    }

    private Outcome findLocation() {
        request.block = request.server;
        request.hasLeftLocation = false;
        Servers.Search search = Servers.locate(request);
        long limit = Units.bytes(request.block.value("client_max_body_size", "1m"));
        if (!request.isInternal
                && !isOnErrorPage
                && request.block.find("internal").isPresent()) {
            return new Outcome.Status(404);
        } else if (limit > 0 && request.call.body().size() > limit && !isOnErrorPage) {
            return request.fail(
                    413,
                    "client intended to send too large body: %s bytes",
                    request.call.body().size());
        } else if (search == Servers.Search.NEEDS_SLASH) {
            return request.redirect(
                    301, Uris.withQuery(Uris.escapePath(request.block.match().name()), request.query));
        }
        return inLocation();
    }

    private Outcome inLocation() {
        request.block.own("limit_except").stream()
                .filter(limit ->
                        limit.arguments().stream().map(Ascii::toUpperCase).noneMatch(this::isMethod))
                .forEach(limit -> request.block = limit.body());
        Rewrites rewrites = new Rewrites(request);
        Optional<Outcome> early = request.block == request.server ? Optional.empty() : rewrites.run(request.block);
        if (early.isEmpty() && rewrites.hasChangedUri()) {
            return ++changes > MAX_CHANGES ? request.fail(500, CYCLE + "processing '%s'", request.uri) : findLocation();
        }
        return early.orElseGet(this::admitAndAnswer);
    }

    private boolean isMethod(String allowed) {
        return allowed.equals(request.method) || (allowed.equals("GET") && request.isGetOrHead());
    }

    private Outcome admitAndAnswer() {
        Access access = new Access(request);
        access.trustProxies();
        StaticFiles files = new StaticFiles(request);
        return access.check()
                .or(() -> request.block.own("try_files").stream().findFirst().flatMap(files::tryFiles))
                .or(this::byHandler)
                .orElseGet(files::answer);
    }

    private Optional<Outcome> byHandler() {
        for (String name : Block.PASSES) {
            Optional<Directive> pass = request.block.ofLocation(name);
            if (pass.isPresent()) {
                return Optional.of(
                        name.equals("proxy_pass")
                                ? Proxy.pass(request, pass.get())
                                : request.unsimulated(Wording.of("the directive '%s'", name)));
            }
        }
        return request.block.ofLocation("stub_status").map(unused -> stubStatus());
    }

    private Outcome stubStatus() {
        long count = request.workers.requests;
        String text = "Active connections: 1 \nserver accepts handled requests\n " + count + " " + count + " " + count
                + " \nReading: 0 Writing: 1 Waiting: 0 \n";
        return request.isGetOrHead()
                ? Outcome.Content.of(200, "text/plain", Bytes.utf8(text))
                : new Outcome.Status(405);
    }

    /** What is sent for a status that has no content: an "error_page", or else nginx's own. */
    private Outcome explain(int status) {
        Directive page = isOnErrorPage || changes > MAX_CHANGES || status == Pages.CLOSE
                ? null
                : errorPageFor(request, status).orElse(null);
        request.hasFailed = true;
        errorStatus = 0;
        if (page == null) {
            return Pages.of(status, request.signature());
        }
        isOnErrorPage = !request.block.flag("recursive_error_pages", false);
        String override = page.argument(page.arguments().size() - 2);
        int usual = status == Pages.PLAIN_TO_SECURE_PORT ? 400 : status;
        int chosen = override.startsWith("=") ? (int) Units.number("0" + override.substring(1)) : usual;
        String target = request.expand(page.last());
        if (!target.startsWith("/") && !target.startsWith("@")) {
            request.headers = request.headers.with("Location", target);
            return Pages.of(override.startsWith("=") && Pages.isRedirect(chosen) ? chosen : 302, request.signature());
        }
        errorStatus = chosen;
        request.method = target.startsWith("/") && !request.method.equals("HEAD") ? "GET" : request.method;
        return Outcome.to(target);
    }
}
