package dev.kubesim.engine.shell.process;

import dev.kubesim.engine.text.NotSimulatedException;

/** The network, for a program that fetches a URL within its step. */
public interface Web {
    Web NONE = new Web() {
        @Override
        public Fetched get(Context context, String url) {
            throw new NotSimulatedException("there is no network here");
        }

        @Override
        public boolean isMirrored(String url) {
            return false;
        }
    };

    /** As {@link Context#fetch}, but it leaves the answer's notice to the caller. */
    Fetched get(Context context, String url);

    /** Whether the URL lies within a mirror, which may lack the file. */
    boolean isMirrored(String url);

    /** Unwinds a step, which is run again once the lab's host has had its turn. */
    final class Pending extends RuntimeException {
        public Pending() {
            super(null, null, false, false);
        }
    }
}
