package dev.kubesim.service.kubeapi;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kubesim.engine.apiserver.ApiResponse;
import dev.kubesim.engine.cluster.CommandUpdate;
import dev.kubesim.service.commandlog.CommandLogs;
import dev.kubesim.service.problem.Problem;
import dev.kubesim.service.terminal.CommandReader;
import java.util.List;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/**
 * Serves one followed log. It ends cleanly only when the client has had all of it. Otherwise a last line says why, and the
 * connection is closed with the answer unfinished.
 */
final class LogStream {
    private final Passage passage;
    private final CommandReader reader;
    private volatile boolean hasFailed;

    LogStream(Passage passage, CommandReader reader) {
        this.passage = passage;
        this.reader = reader;
    }

    Mono<Void> serve() {
        return reader.start(passage.session(), new KubernetesCalls.Start(passage.asked()))
                .flatMap(first -> Responses.stream(text(first), ApiResponse.TEXT, List.of(), passage))
                .then(Mono.defer(() -> hasFailed ? Mono.<Void>never().doFirst(passage.outlet()::cut) : Mono.empty()));
    }

    private Flux<byte[]> text(CommandLogs.Page first) {
        return reader.follow(passage.session(), first, passage.lease())
                .doOnCancel(() -> CommandReader.hangUp(passage.session(), first.commandId())
                        .subscribe())
                .concatMap(LogStream::textOf, 0)
                .onErrorResume(failure -> {
                    hasFailed = true;
                    String cause = Statuses.of(failure).getMessage();
                    return Mono.just(("\nkubesim: the log is cut short: " + cause + "\n").getBytes(UTF_8));
                });
    }

    private static Flux<byte[]> textOf(CommandLogs.Page page) {
        if (page.lostBytes() > 0) {
            return Flux.error(Problem.tooManyRequests(page.loss()));
        }
        Flux<byte[]> text =
                Flux.fromIterable(page.chunks()).map(chunk -> chunk.bytes().toArray());
        CommandUpdate.Exit exit = page.exit();
        return exit == null || exit.exitCode() == 0
                ? text
                : text.concatWith(Mono.error(Problem.conflict("its follower ended with exit code " + exit.exitCode())));
    }
}
