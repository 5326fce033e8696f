package dev.kubesim.service.budget;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.service.problem.Problem;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

final class BudgetTest {
    private static final long MIB = 1 << 20;

    private final Queue<Runnable> callbacks = new ArrayDeque<>();
    private long nowNanos;
    private final Budget budget = new Budget(256 * MIB, () -> nowNanos, callbacks::add, new SimpleMeterRegistry());

    /** A claim, whose client then reads nothing. */
    private final class Call {
        final Lease lease;
        String state = "waiting";

        /** @param lab such as "school/sam" */
        Call(String lab, double mebibytes) {
            lease = budget.open(Payer.ofLab(lab.substring(0, lab.indexOf('/')), lab, false));
            lease.claim((long) (mebibytes * MIB))
                    .subscribe(null, failure -> state = Integer.toString(((Problem) failure).status()), () -> {
                        state = "held";
                        lease.awaitClient(() -> state = "cut");
                    });
            settle();
        }

        void end() {
            state = "ended";
            lease.close();
            settle();
        }
    }

    private void settle() {
        while (!callbacks.isEmpty()) {
            callbacks.remove().run();
        }
    }

    private void pass(int seconds) {
        nowNanos += Duration.ofSeconds(seconds).toNanos();
        budget.sweep();
        settle();
    }

    private List<Call> flood(String lab, int count, double mebibytes) {
        return Stream.generate(() -> new Call(lab, mebibytes)).limit(count).toList();
    }

    private static long count(List<Call> calls, String state) {
        return calls.stream().filter(call -> call.state.equals(state)).count();
    }

    @Test
    void aLabPastItsShareWaitsForItselfAndThenGets429WhileOthersGoOn() {
        Call export = new Call("school/sam", 500);
        List<Call> bodies = flood("school/sam", 502, 16);

        assertThat(budget.heldBytes()).isEqualTo((128 + 32) * MIB);
        assertThat(new Call("school/sam", 1).state).isEqualTo("429");
        List<Call> others = List.of(new Call("school/kim", 18), new Call("other/lee", 18));
        assertThat(count(others, "held")).isEqualTo(2);
        others.forEach(Call::end);

        bodies.get(0).end();
        assertThat(bodies.get(2).state).isEqualTo("held");
        pass(59);
        assertThat(count(bodies, "waiting")).isEqualTo(499);
        pass(1);
        assertThat(count(bodies, "429")).isEqualTo(499);
        assertThat(export.state).as("nobody else needed its room").isEqualTo("held");
    }

    @Test
    void aLabsLargeCallDoesNotStopItsSmallOnes() {
        List<Call> exports = flood("school/sam", 2, 100);

        assertThat(new Call("school/sam", 1).state).isEqualTo("held");
        assertThat(exports).extracting(call -> call.state).containsExactly("held", "waiting");
    }

    @Test
    void tenantsTakeTurnsAndSoDoTheirLabsWhoeverCameFirst() {
        List<Call> calls = new ArrayList<>(flood("school/sam", 4, 128));
        calls.addAll(flood("school/kim", 2, 128));
        calls.addAll(flood("other/lee", 2, 128));

        List<String> order = new ArrayList<>();
        while (order.size() < calls.size()) {
            Call next = calls.stream()
                    .filter(call -> call.state.equals("held"))
                    .findFirst()
                    .orElseThrow();
            order.add(next.lease.payer.party().substring("student ".length()));
            next.end();
        }

        assertThat(order.subList(0, 6))
                .containsExactly("school/sam", "school/sam", "other/lee", "school/kim", "other/lee", "school/sam");
    }

    @Test
    void aSlowClientLosesWhatItBorrowedWhenAnotherNeedsItAndAFastOneKeepsIt() {
        Call download = new Call("school/sam", 128);
        Call small = new Call("school/lee", 10);
        Call next = new Call("school/kim", 128);

        download.lease.credit(40 * MIB);
        download.lease.stopAwaitingClient();
        pass(30);
        download.lease.awaitClient(() -> download.state = "cut");
        pass(14);
        assertThat(List.of(download.state, next.state)).containsExactly("held", "waiting");
        pass(1);
        assertThat(List.of(download.state, small.state, next.state)).containsExactly("cut", "held", "held");
    }

    @Test
    void aLargeClaimCutsNoClassmateWithinItsShareAndHoldsUpNoOtherTenant() {
        List<Call> uploads = IntStream.range(0, 4)
                .mapToObj(number -> new Call("school/" + number, 20))
                .toList();
        Call export = new Call("school/sam", 128);

        pass(30);

        assertThat(count(uploads, "held")).isEqualTo(4);
        assertThat(new Call("other/lee", 20).state).isEqualTo("held");
        uploads.forEach(Call::end);
        assertThat(export.state).isEqualTo("held");
    }

    @Test
    void aTenantWithManyLabsCannotKeepAnotherOut() {
        List<Call> crowd = IntStream.range(0, 100)
                .mapToObj(number -> new Call("school/" + number, 4))
                .toList();

        assertThat(new Call("other/lee", 16).state).isEqualTo("held");
        assertThat(new Call("school/kim", 0.2).state).isEqualTo("held");
        Call large = new Call("third/ann", 60);
        pass(5);
        assertThat(large.state).isEqualTo("held");
        assertThat(count(crowd, "cut")).isPositive();
    }

    @Test
    void bytesThatExistAlreadyCostTheirOwnLabItsSlowestClients() {
        Call classmate = new Call("school/kim", 8);
        List<Call> streams = flood("school/sam", 100, 0.1);

        for (Call stream : streams) {
            stream.lease.hold(stream.state.equals("held") ? MIB : 0);
            settle();
        }

        assertThat(count(streams, "cut")).isPositive();
        assertThat(budget.heldBytes()).isLessThanOrEqualTo((8 + 48 + 1) * MIB);
        assertThat(classmate.state).isEqualTo("held");
    }

    @Test
    void spareCopiesMakeWayAtOnceTheLargestFirst() {
        List<Integer> dropped = new ArrayList<>();
        for (int mebibytes : List.of(30, 10, 20, 15)) {
            budget.open(Payer.ofOutput("school", "lab-" + mebibytes))
                    .keepSpare(mebibytes * MIB, () -> dropped.add(mebibytes));
        }
        settle();

        assertThat(dropped).containsExactly(30);
        assertThat(new Call("school/sam", 128).state).isEqualTo("held");
    }

    @Test
    void whateverIsAskedItStaysWithinItsCapacityAndEveryCallEnds() {
        for (int seed = 0; seed < 20; seed++) {
            Random random = new Random(seed);
            List<Call> calls = new ArrayList<>();
            for (int step = 0; step < 500; step++) {
                calls.add(new Call(random.nextInt(3) + "/" + random.nextInt(6), Math.pow(2, random.nextInt(12) - 3)));
                Call any = calls.get(random.nextInt(calls.size()));
                switch (random.nextInt(4)) {
                    case 0 -> any.end();
                    case 1 -> pass(random.nextInt(3));
                    default -> any.lease.credit(random.nextInt(8) * MIB);
                }
                assertThat(budget.heldBytes()).as("seed %s", seed).isLessThanOrEqualTo(256 * MIB);
            }
            pass(60);
            assertThat(count(calls, "waiting")).as("seed %s", seed).isZero();
            calls.forEach(Call::end);
            assertThat(budget.heldBytes()).as("seed %s", seed).isZero();
        }
    }
}
