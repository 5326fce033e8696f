package dev.kubesim.engine.chaos;

import com.google.common.collect.Lists;
import dev.kubesim.engine.model.JsonObject;
import java.util.List;

/** What a type of fault takes, for checking requests and for frontends. */
record Definition(String type, String summary, Aim aim, Span span, String healing, List<Parameter> parameters) {
    /** What its target may be. */
    enum Aim {
        NONE,
        NODE,
        PODS,
        CONTAINERS,
        /** Pods, a node with its Pods, or with no target the whole network. */
        NETWORK
    }

    /** How long it lasts. */
    enum Span {
        /** Until its duration has passed or it is healed. */
        LASTING,
        /** It happens once, unless it is given a duration. */
        ONCE_OR_LASTING,
        ONCE
    }

    Definition(String type, String summary, Aim aim, Span span, String healing, Parameter... parameters) {
        this(type, summary, aim, span, healing, List.of(parameters));
    }

    List<String> targets() {
        return switch (aim) {
            case NONE -> List.of();
            case NODE -> List.of("node");
            case PODS, CONTAINERS, NETWORK -> List.of("pod", "selector", "node");
        };
    }

    JsonObject toJson() {
        return JsonObject.of(
                "type",
                type,
                "description",
                summary,
                "targets",
                targets(),
                "takesContainer",
                aim == Aim.CONTAINERS,
                "takesDuration",
                span != Span.ONCE,
                "lasts",
                span == Span.LASTING,
                "healing",
                healing,
                "parameters",
                Lists.transform(parameters, Parameter::toJson));
    }
}
