package dev.kubesim.engine.shell.process;

import org.jspecify.annotations.Nullable;

/** How one run of a program ended. */
public sealed interface Step {
    record Exit(int code) implements Step {
        /** No command has this code, so a stream ends with it when its command could not be started. */
        public static final int NOT_STARTED = 256;
    }

    record Pause(@Nullable Object state, Wait until) implements Step {}

    /** The process goes on as another program. */
    record Replace(Launch launch) implements Step {}

    static Step exit(int code) {
        return new Exit(code & 0xFF);
    }

    /**
     * Waits, and keeps the state for {@link Context#state}.
     *
     * @param state one of the {@link Program#states}; see {@link StateCodec} for what it may hold
     */
    static Step await(Wait until, Object state) {
        return new Pause(state, until);
    }

    /** Waits, and keeps whatever state there was. */
    static Step await(Wait until) {
        return new Pause(null, until);
    }

    /** Goes on at this same instant, once controllers and other processes have had their turn. */
    static Step proceed(Object state) {
        return new Pause(state, Wait.until(0));
    }

    /** Uses a core for a minute and then goes on: one step of work that never ends and makes nothing. */
    static Step burn(Context context, @Nullable Object state) {
        context.keepBusy(60_000);
        return new Pause(state, Wait.until(0));
    }

    static Step replaceWith(Launch launch) {
        return new Replace(launch);
    }
}
