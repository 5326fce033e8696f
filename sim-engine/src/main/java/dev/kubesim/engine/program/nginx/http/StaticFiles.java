package dev.kubesim.engine.program.nginx.http;

import com.google.common.base.CharMatcher;
import dev.kubesim.engine.network.Headers;
import dev.kubesim.engine.program.nginx.config.Directive;
import dev.kubesim.engine.program.nginx.config.Severity;
import dev.kubesim.engine.program.nginx.config.Units;
import dev.kubesim.engine.program.web.Errno;
import dev.kubesim.engine.program.web.Uris;
import dev.kubesim.engine.program.web.Wording;
import dev.kubesim.engine.shell.files.FileAccess;
import dev.kubesim.engine.shell.files.FileException;
import dev.kubesim.engine.shell.files.Inode;
import java.util.List;
import java.util.Optional;

/** Answers from files, as the workers' user may read them. */
final class StaticFiles {
    private final Request request;
    private final FileAccess files;
    private final Roots roots;

    StaticFiles(Request request) {
        this.request = request;
        this.files = request.files;
        this.roots = new Roots(request);
    }

    /** Empty if one of the files is there, which is then the request's path. */
    Optional<Outcome> tryFiles(Directive tries) {
        for (String candidate : tries.arguments().subList(0, tries.arguments().size() - 1)) {
            boolean wantsFolder = candidate.endsWith("/");
            String name = request.expand(candidate.substring(0, candidate.length() - (wantsFolder ? 1 : 0)));
            String replaced = roots.replaced();
            String below =
                    candidate.contains("$") && name.startsWith(replaced) ? name.substring(replaced.length()) : name;
            if (exists(roots.root() + below, wantsFolder)) {
                if (!roots.isUnderExpression() || !wantsFolder) {
                    request.addsUriToAlias = roots.isUnderExpression();
                    request.uri = replaced + below;
                }
                return Optional.empty();
            }
        }
        return Optional.of(
                tries.last().startsWith("=")
                        ? new Outcome.Status((int) Units.number(tries.last().substring(1)))
                        : Outcome.to(request.expand(tries.last())));
    }

    Outcome answer() {
        if (!request.isGetOrHead() && !request.method.equals("POST")) {
            return new Outcome.Status(405);
        } else if (request.hasLeftLocation && roots.aliased().isPresent()) {
            return request.fail(
                    500,
                    "'alias' cannot be used in location '%s' where URI was rewritten",
                    request.block.match().name());
        }
        return request.uri.endsWith("/") ? folder(roots.path()) : file(roots.path());
    }

    private boolean exists(String path, boolean wantsFolder) {
        Optional<Errno> failure = Errno.ofTrying(() -> files.stat(path));
        failure.filter(errno -> !errno.isAbsence())
                .ifPresent(errno -> request.log(Severity.CRIT, Wording.of("stat() '%s' failed %s", path, errno), ""));
        return failure.isEmpty() && files.isDirectory(path) == wantsFolder;
    }

    private Outcome file(String path) {
        Optional<Errno> failure = Errno.ofTrying(() -> files.stat(path))
                .or(() -> files.permits(path, Inode.READ) ? Optional.empty() : Optional.of(Errno.DENIED));
        if (failure.isPresent()) {
            return refuse(failure.get(), Wording.of("open() '%s' failed %s", path, failure.get()));
        }
        Inode file = files.stat(path);
        if (file.isDirectory()) {
            return request.redirect(301, Uris.withQuery(Uris.escapePath(request.uri) + "/", request.query));
        } else if (!file.isRegular()) {
            request.log(Severity.CRIT, Wording.of("'%s' is not a regular file", path), "");
            return new Outcome.Status(404);
        }
        return request.isGetOrHead()
                ? new Outcome.Content(200, "OK", request.contentType(), Headers.NONE, files.read(path), file)
                : new Outcome.Status(405);
    }

    private Outcome folder(String path) {
        List<String> names = request.block.inherited("index").stream()
                .flatMap(index -> index.arguments().stream())
                .toList();
        for (String candidate : names.isEmpty() ? List.of("index.html") : names) {
            String name = request.expand(candidate);
            Optional<Errno> failure =
                    name.startsWith("/") ? Optional.empty() : Errno.ofTrying(() -> files.stat(path + name));
            if (failure.isEmpty()) {
                return new Outcome.Redirect(name.startsWith("/") ? name : request.uri + name, request.query);
            } else if (!failure.get().equals(Errno.NOT_FOUND)
                    || !files.exists(path.substring(0, path.lastIndexOf('/') + 1))) {
                String verdict = failure.get().isAbsence() ? "not found" : "forbidden";
                return refuse(failure.get(), Wording.of("'%s' is %s %s", path + name, verdict, failure.get()));
            }
        }
        return request.block.flag("autoindex", false) && request.isGetOrHead()
                ? listing(path)
                : request.fail(403, "directory index of '%s' is forbidden", path);
    }

    private Outcome listing(String path) {
        try {
            return new Autoindex(request).of(path);
        } catch (FileException failure) {
            Errno errno = Errno.of(failure);
            return refuse(
                    errno,
                    Wording.of("opendir() '%s' failed %s", CharMatcher.is('/').trimTrailingFrom(path), errno));
        }
    }

    private Outcome refuse(Errno errno, String message) {
        if (!errno.isAbsence() || request.block.flag("log_not_found", true)) {
            request.log(Severity.ERROR, message, "");
        }
        return new Outcome.Status(errno.isAbsence() ? 404 : 403);
    }
}
