package dev.kubesim.engine.pki;

import dev.kubesim.engine.text.NotSimulatedException;

/** What kind of key something is, or is signed by. */
public enum KeyFamily {
    RSA,
    ELLIPTIC,
    ED25519,
    /** It can be carried and compared, and not computed with. */
    OTHER;

    static NotSimulatedException lacking() {
        return new NotSimulatedException(
                "keys other than RSA's up to 8192 bits, P-256, P-384, P-521 and Ed25519 are not simulated");
    }
}
