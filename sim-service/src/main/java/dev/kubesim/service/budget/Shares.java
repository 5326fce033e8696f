package dev.kubesim.service.budget;

/**
 * Who may hold how much. With a capacity of 256 MiB:
 *
 * <ul>
 *   <li>A party's share is 32 MiB, besides its one largest claim. No claim counts for more than 128 MiB.
 *   <li>A claim must leave free half of what its party then holds, and half of what its tenant does, each up to 32 MiB.
 *       So a lab that takes 128 + 32 MiB leaves 96. A classmate can then have 42 of those, and another tenant 48.
 *   <li>What a party holds beyond 32 MiB, or a tenant beyond 64, is borrowed.
 *   <li>A party that holds no more than 256 KiB never waits, nor does a tenant with no more than 4 MiB.
 * </ul>
 */
record Shares(long capacity) {
    private static final long TINY_BYTES = 256 << 10;

    long ofParty() {
        return capacity / 8;
    }

    long ofTenant() {
        return capacity / 4;
    }

    long largestClaim() {
        return capacity / 2;
    }

    /** For copies that are only worth keeping while nobody needs the room. */
    long spareRoom(long held) {
        return Math.min(capacity / 4, capacity - held);
    }

    boolean isTiny(Party party, long more) {
        return party.held() + more <= TINY_BYTES || party.tenant.held + more <= ofParty() / 8;
    }

    boolean isWithinOwn(Party party, long more) {
        return party.held() + more - Math.max(party.largest(), more) <= ofParty();
    }

    /** Bytes that already exist are counted without a wait, so a party can get past its share, but only this far. */
    boolean isFarOver(Party party) {
        long most = ofParty() + ofParty() / 2;
        return party.held() > most && party.held() - party.largest() > most;
    }

    boolean leavesEnough(Party party, long more, long held) {
        long headroom =
                Math.min((party.held() + more) / 2, ofParty()) + Math.min((party.tenant.held + more) / 2, ofParty());
        return held + more + headroom <= capacity;
    }

    /** A party with an eighth of its share does not, however much its tenant holds. */
    boolean borrows(Party party, long more) {
        long held = party.held() + more;
        return held > ofParty() || (held > ofParty() / 8 && party.tenant.held + more > ofTenant());
    }

    /** Whether the holder has borrowed, or else has more than the claimant would have. */
    boolean mustYield(Party holder, Party claimant, long more) {
        if (holder.tenant.equals(claimant.tenant)) {
            return !holder.equals(claimant) && holder.held() > Math.min(claimant.held() + more, ofParty());
        }
        return holder.tenant.held > Math.min(claimant.tenant.held + more, ofTenant());
    }
}
