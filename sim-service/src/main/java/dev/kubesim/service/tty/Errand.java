package dev.kubesim.service.tty;

/** What a terminal wants of its lab. */
@FunctionalInterface
interface Errand {
    Runnable NO_NEWS = () -> {};

    /** Runs in the lab's turn, outside the terminal's lock. What it answers runs inside, once the turn is stored. */
    Runnable run(TerminalLink lab);

    /** Inside the lock. False to have the cause printed on the screen. */
    default boolean takesRefusal(Throwable failure) {
        return false;
    }
}
