package dev.kubesim.engine.devices.allocation;

import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonObject;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The devices of some of a claim's requests must all have an attribute, with equal values or with distinct ones. */
record Constraint(String attribute, boolean distinct, List<String> requests) {
    static Constraint of(JsonObject json) {
        boolean distinct = !json.has("matchAttribute");
        return new Constraint(
                json.string(distinct ? "distinctAttribute" : "matchAttribute"), distinct, json.strings("requests"));
    }

    /** Says so if two of a claim's picks break a {@code distinctAttribute}: {@link ConstraintTally} lets some through. */
    static Optional<String> describeBreach(List<Candidate> picks) {
        Map<Map.Entry<Constraint, Json>, Candidate> firstWithValue = new LinkedHashMap<>();
        for (Candidate pick : picks) {
            for (Constraint constraint : pick.alternative().constraints()) {
                Json value = pick.valueFor(constraint);
                Candidate earlier = firstWithValue.putIfAbsent(Map.entry(constraint, value), pick);
                if (constraint.distinct() && earlier != null) {
                    return Optional.of(earlier.id().device() + " and "
                            + pick.id().device() + " both have "
                            + constraint.attribute() + " " + value.asObject().valueAt(0)
                            + ", which distinctAttribute forbids. Kubernetes 1.34 has a fault that lets equal values"
                            + " through, and the lab answers as it does; later versions compare the values");
                }
            }
        }
        return Optional.empty();
    }

    boolean covers(String request) {
        return Request.isCovered(request, requests);
    }
}
