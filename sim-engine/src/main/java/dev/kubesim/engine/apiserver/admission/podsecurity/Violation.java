package dev.kubesim.engine.apiserver.admission.podsecurity;

/** One check that a Pod fails. */
public record Violation(String reason, String detail) {
    @Override
    public String toString() {
        return reason + " (" + detail + ")";
    }
}
