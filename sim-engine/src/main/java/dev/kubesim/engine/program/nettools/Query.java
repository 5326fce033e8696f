package dev.kubesim.engine.program.nettools;

import dev.kubesim.engine.kernel.Stored;
import dev.kubesim.engine.network.DnsAnswer;
import dev.kubesim.engine.program.client.Station;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.process.Wait;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;

/** A DNS question in progress, as the state of a process. */
@Stored("dns-query")
record Query(long wakeMillis, boolean unanswered) {
    /** Asks once the program has started, and shows the answer, or the lack of one once the resolver has given up. */
    static Step run(Context context, Supplier<DnsAnswer> ask, ToIntFunction<DnsAnswer> show, int timeoutCode) {
        Query query = context.state(Query.class).orElse(new Query(context.now() + Station.START_MILLIS, false));
        if (context.now() < query.wakeMillis()) {
            return Step.await(Wait.until(query.wakeMillis()), query);
        } else if (query.unanswered()) {
            context.stdout().println(";; connection timed out; no servers could be reached\n");
            return Step.exit(timeoutCode);
        }
        DnsAnswer answer = ask.get();
        long givenUpMillis = context.now() + Station.DNS_PATIENCE_MILLIS;
        return answer.status() == DnsAnswer.Status.TIMED_OUT
                ? Step.await(Wait.until(givenUpMillis), new Query(givenUpMillis, true))
                : Step.exit(show.applyAsInt(answer));
    }
}
