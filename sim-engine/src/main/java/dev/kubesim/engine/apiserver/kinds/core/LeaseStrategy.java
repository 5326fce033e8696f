package dev.kubesim.engine.apiserver.kinds.core;

import dev.kubesim.engine.apiserver.rules.Write;
import dev.kubesim.engine.apiserver.validation.Field;
import dev.kubesim.engine.apiserver.validation.Format;
import dev.kubesim.engine.apiserver.validation.KindRules;
import dev.kubesim.engine.model.JsonObject;

/** The rules of a Lease. */
public final class LeaseStrategy extends KindRules {
    public LeaseStrategy() {
        super(Format.DNS_SUBDOMAIN);
    }

    /** The gate CoordinatedLeaderElection is off. */
    @Override
    public JsonObject prepare(JsonObject lease, Write write) {
        return lease.update("spec", spec -> spec.without("strategy").without("preferredHolder"));
    }

    @Override
    public boolean createsOnUpdate() {
        return true;
    }

    @Override
    protected void check(Field root, Write write) {
        root.at("spec").at("leaseDurationSeconds").ifSet(duration -> duration.atLeast(1, "must be greater than 0"));
        root.at("spec").at("leaseTransitions").nonNegative();
    }
}
