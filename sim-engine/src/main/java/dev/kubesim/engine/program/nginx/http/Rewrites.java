package dev.kubesim.engine.program.nginx.http;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import dev.kubesim.engine.program.nginx.config.Block;
import dev.kubesim.engine.program.nginx.config.Condition;
import dev.kubesim.engine.program.nginx.config.Directive;
import dev.kubesim.engine.program.nginx.config.Expression;
import dev.kubesim.engine.program.nginx.config.Level;
import dev.kubesim.engine.program.nginx.config.ProxyUrl;
import dev.kubesim.engine.program.nginx.config.Units;
import dev.kubesim.engine.program.web.Uris;
import dev.kubesim.engine.shell.files.Inode;
import dev.kubesim.engine.text.Bytes;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs a block's "rewrite", "return", "set", "if" and "break", in their order and before all else. */
final class Rewrites {
    private final Request request;
    private @Nullable Outcome outcome;
    private boolean isOver;
    private boolean hasChangedUri;

    Rewrites(Request request) {
        this.request = request;
    }

    /** Empty if the request goes on. */
    Optional<Outcome> run(Block block) {
        for (Directive directive : block.directives()) {
            if (isOver) {
                break;
            }
            request.work().charge(30);
            switch (directive.name()) {
                case "rewrite" -> rewrite(directive);
                case "return" -> end(returning(directive));
                case "set" ->
                    request.variables.set(
                            Ascii.toLowerCase(directive.first().substring(1)), request.expand(directive.last()));
                case "if" -> branch(directive);
                case "break" -> stay();
                default -> {}
            }
        }
        return Optional.ofNullable(outcome);
    }

    /** Whether a location must be found again. */
    boolean hasChangedUri() {
        return hasChangedUri;
    }

    private void end(Outcome ending) {
        outcome = ending;
        isOver = true;
    }

    private void stay() {
        request.hasLeftLocation |= hasChangedUri;
        hasChangedUri = false;
        isOver = true;
    }

    private void branch(Directive directive) {
        Condition condition = Condition.of(directive);
        if (holds(condition) != condition.isNegated()) {
            request.block = directive.body().level() == Level.LOCATION_IF ? directive.body() : request.block;
            run(directive.body());
        }
    }

    private boolean holds(Condition condition) {
        String subject = request.expand(condition.subject());
        return switch (condition.operator()) {
            case "" -> !subject.isEmpty() && !subject.equals("0");
            case "=" -> subject.equals(request.expand(condition.operand()));
            case "~", "~*" -> request.variables.matches(condition.expression().orElseThrow(), subject);
            default -> {
                request.isSteady = false;
                yield request.files
                        .find(request.expand(condition.operand()))
                        .filter(file -> passes(file, condition.operator()))
                        .isPresent();
            }
        };
    }

    private static boolean passes(Inode file, String test) {
        return switch (test) {
            case "-f" -> file.isRegular();
            case "-d" -> file.isDirectory();
            case "-x" -> (file.mode() & 0100) != 0;
            default -> true;
        };
    }

    private Outcome returning(Directive directive) {
        boolean isUrlAlone = Units.number(directive.first()) < 0;
        int status = isUrlAlone ? 302 : (int) Units.number(directive.first());
        String text = directive.argument(isUrlAlone ? 0 : 1);
        if (Pages.isRedirect(status)) {
            return request.redirect(status, request.expand(text));
        }
        return status >= 400 && text.isEmpty()
                ? new Outcome.Status(status)
                : Outcome.Content.of(status, request.contentType(), Bytes.utf8(request.expand(text)));
    }

    private void rewrite(Directive directive) {
        if (!request.variables.matches(new Expression(directive.first(), false), request.uri)) {
            return;
        }
        String flag = directive.argument(2);
        String replacement = directive.argument(1);
        boolean isRedirect = ProxyUrl.isAbsolute(replacement) || flag.equals("redirect") || flag.equals("permanent");
        boolean dropsQuery = replacement.endsWith("?");
        String target = replacement.substring(0, replacement.length() - (dropsQuery ? 1 : 0));
        String uri = expand(Uris.pathOf(target), isRedirect ? Uris::escapePath : text -> text);
        String query = Stream.of(expand(Uris.queryOf(target), Uris::escapeArgument), dropsQuery ? "" : request.query)
                .filter(part -> !part.isEmpty())
                .collect(Collectors.joining("&"));
        if (isRedirect) {
            end(request.redirect(flag.equals("permanent") ? 301 : 302, Uris.withQuery(uri, query)));
        } else if (uri.isEmpty()) {
            end(request.fail(500, "the rewritten URI has a zero length"));
        } else {
            request.uri = uri;
            request.query = query;
            request.isInternal = true;
            hasChangedUri = true;
            isOver = flag.equals("last");
            if (flag.equals("break")) {
                stay();
            }
        }
    }

    /** A group is a part of the decoded path, so it is escaped again if the client had escaped any of that. */
    private String expand(String text, UnaryOperator<String> escape) {
        boolean wasEscaped = CharMatcher.anyOf("%+").matchesAnyOf(Uris.pathOf(request.call.path()));
        return request.expand(text, name -> {
            String value = request.variables.get(name);
            return wasEscaped && Units.number(name) > 0 ? escape.apply(value) : value;
        });
    }
}
