package dev.kubesim.service.budget;

import com.google.common.collect.TreeMultiset;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.Set;

/** What one payer holds and waits for. It exists while there is any of either. */
final class Party {
    /** Tenants take turns, and so do the parties of one. */
    static final Comparator<Party> NEXT_IN_TURN =
            Comparator.<Party>comparingLong(party -> party.tenant.lastTurn).thenComparingLong(party -> party.lastTurn);

    static final Comparator<Party> BY_WEIGHT =
            Comparator.<Party>comparingLong(party -> party.tenant.held).thenComparingLong(Party::held);

    static final class Tenant {
        long held;
        long lastTurn;
        int parties;
    }

    final Tenant tenant;
    final Set<Lease> queue = new LinkedHashSet<>();
    int waitingCalls;
    long lastTurn;

    private final TreeMultiset<Long> holdings = TreeMultiset.create();
    private long held;

    Party(Tenant tenant) {
        this.tenant = tenant;
    }

    long held() {
        return held;
    }

    long largest() {
        return holdings.isEmpty() ? 0 : holdings.elementSet().last();
    }

    void replace(long before, long after) {
        holdings.remove(before);
        holdings.add(after, after == 0 ? 0 : 1);
        held += after - before;
        tenant.held += after - before;
    }

    boolean isIdle() {
        return held == 0 && queue.isEmpty();
    }
}
