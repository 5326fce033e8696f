package dev.kubesim.service.terminal;

import com.google.common.base.Throwables;
import dev.kubesim.engine.cluster.Input;
import dev.kubesim.service.budget.Budget;
import dev.kubesim.service.budget.Lease;
import dev.kubesim.service.commandlog.CommandLogs.Page;
import dev.kubesim.service.commandlog.Until;
import dev.kubesim.service.hosting.Call;
import dev.kubesim.service.problem.Problem;
import dev.kubesim.service.simulation.Pull;
import dev.kubesim.service.simulation.Session;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.util.retry.Retry;

/** Starts commands and reads their output, page by page, at the pace of whoever takes the pages. */
@Component
public final class CommandReader {
    private static final int PAGE_BYTES = 256 << 10;

    /** A page is held as bytes, as text and as what is sent. */
    private static final int COPIES = 4;

    private static final Duration PAUSE = Duration.ofMillis(100);

    private static final Retry UNTIL_ROOM = Retry.fixedDelay(Budget.PATIENCE.dividedBy(PAUSE), PAUSE)
            .filter(CommandReader::lackedRoom)
            .onRetryExhaustedThrow((retry, last) -> last.failure());

    private final Duration heartbeat;

    CommandReader(@Value("${kubesim.hosting.heartbeat}") Duration heartbeat) {
        this.heartbeat = heartbeat;
    }

    /** It waits its turn while the simulation's other commands are far ahead of their readers. */
    public Mono<Page> start(Session session, Call<Page> start) {
        Mono<Page> attempt = session.ask(start);
        return attempt.onErrorResume(CommandReader::lackedRoom, refusal -> attempt.retryWhen(UNTIL_ROOM));
    }

    /** From the first page to the end. It never waits for the budget: without it, pages are just small. */
    public Flux<Page> follow(Session session, Page first, Lease lease) {
        lease.hold(0);
        return pages(session, first, page -> {
            int wanted = (int) Math.min(page.moreBytes(), PAGE_BYTES);
            boolean isPaid = lease.tryClaim(wanted > Lease.FREE_BYTES ? (long) COPIES * wanted : 0);
            return next(session, page, Math.max(isPaid ? wanted : 0, Lease.FREE_BYTES), Until.OUTPUT);
        });
    }

    /**
     * For a reader that keeps every page. The output stays with the simulation until the command has ended, and is paid for
     * once its size is known.
     */
    Flux<Page> readAtEnd(Session session, Page first, Lease lease, int copies) {
        AtomicBoolean isPaid = new AtomicBoolean();
        lease.hold(0);
        return pages(session, first, page -> {
            if (page.running()) {
                return next(session, page, Lease.FREE_BYTES, Until.END);
            }
            Mono<Void> payment = isPaid.getAndSet(true) ? Mono.empty() : lease.claimForPage(copies * page.moreBytes());
            return payment.then(next(session, page, PAGE_BYTES, Until.NOW));
        });
    }

    /** Interrupts a command whose client has gone for good, unless it has ended meanwhile. */
    public static Mono<Void> hangUp(Session session, long commandId) {
        return session.apply(new Input.Interrupt(session.actor(), commandId))
                .onErrorComplete()
                .then();
    }

    private Flux<Page> pages(Session session, Page first, Function<Page, Mono<Page>> next) {
        if (first.exit() != null) {
            return Flux.just(first);
        }
        // A reader whose client is behind asks for nothing, and its command would be taken for abandoned.
        Flux<Boolean> attending = Mono.delay(heartbeat)
                .then(session.ask(new AwaitOutput.Attend(first.commandId())).onErrorComplete())
                .repeat();
        return Pull.repeatedly(Mono.just(first), page -> page.exit() == null ? next.apply(page) : Mono.empty())
                .takeUntilOther(attending.ignoreElements())
                .onErrorMap(Problem.class, Problem::midway);
    }

    private static Mono<Page> next(Session session, Page page, int maxBytes, Until until) {
        return session.await(new AwaitOutput(page.commandId(), page.next(), maxBytes, until));
    }

    private static boolean lackedRoom(Throwable failure) {
        return StartCommand.lackedRoom(Throwables.getRootCause(failure));
    }
}
