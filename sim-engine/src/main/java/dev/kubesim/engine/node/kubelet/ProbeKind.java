package dev.kubesim.engine.node.kubelet;

import com.google.common.base.Ascii;

/** The three probes. */
public enum ProbeKind {
    STARTUP("Startup"),
    LIVENESS("Liveness"),
    READINESS("Readiness");

    final String title;
    final String field;

    ProbeKind(String title) {
        this.title = title;
        this.field = Ascii.toLowerCase(title) + "Probe";
    }

    public String word() {
        return Ascii.toLowerCase(title);
    }
}
