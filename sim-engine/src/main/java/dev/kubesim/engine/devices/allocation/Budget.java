package dev.kubesim.engine.devices.allocation;

/** What all the searches of one node for one Pod may spend. Kubernetes has a time limit instead. */
final class Budget {
    private static final int MAX_BRANCHES = 100_000;

    /** Each branch looks at every device again, so on a large node branches alone would allow many seconds. */
    private static final int MAX_CHECKS = 2_000_000;

    private int branches;
    private int checks;

    /** For a device that is picked. */
    void spendBranch(Alternative alternative) {
        if (++branches > MAX_BRANCHES) {
            throw gaveUp(alternative, MAX_BRANCHES + " branches");
        }
    }

    /** For a device that is looked at. */
    void spendCheck(Alternative alternative) {
        if (++checks > MAX_CHECKS) {
            throw gaveUp(alternative, MAX_CHECKS + " checks of a device");
        }
    }

    boolean isSpent() {
        return branches > MAX_BRANCHES || checks > MAX_CHECKS;
    }

    private static Undecidable gaveUp(Alternative alternative, String after) {
        return alternative.unsupported(alternative + ": the search for devices gave up after " + after);
    }
}
