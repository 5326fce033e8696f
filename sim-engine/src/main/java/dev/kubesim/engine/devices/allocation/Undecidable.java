package dev.kubesim.engine.devices.allocation;

import static java.util.Objects.requireNonNull;

import dev.kubesim.engine.apiserver.Api;
import dev.kubesim.engine.model.ResourceClaim;

/** The allocator cannot say whether a claim fits, and will not guess. */
final class Undecidable extends RuntimeException {
    static final String CLASS_NOT_FOUND = "SimulationDeviceClassNotFound";
    static final String SELECTOR_ERROR = "SimulationSelectorError";
    static final String UNSUPPORTED = "SimulationUnsupportedRequest";

    private final transient ResourceClaim claim;
    private final String reason;

    Undecidable(ResourceClaim claim, String reason, String message) {
        super(message, null, false, false);
        this.claim = claim;
        this.reason = reason;
    }

    String message() {
        return requireNonNull(getMessage());
    }

    void recordOnClaim(Api api) {
        api.recordWarning(claim, reason, message());
    }
}
