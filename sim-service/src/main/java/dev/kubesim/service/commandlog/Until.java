package dev.kubesim.service.commandlog;

/** When a reader is answered. One that waits is also answered at each heartbeat. */
public enum Until {
    NOW,
    OUTPUT,
    END
}
