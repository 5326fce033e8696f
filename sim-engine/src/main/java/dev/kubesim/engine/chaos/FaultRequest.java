package dev.kubesim.engine.chaos;

import dev.kubesim.engine.kernel.Limits;
import dev.kubesim.engine.model.JsonNumber;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.View;
import java.util.ArrayList;
import java.util.List;

/** The body of a request for a fault: {@code {type, target?, durationSeconds?, ...}}. */
public record FaultRequest(JsonObject json) implements View {
    private static final Parameter DURATION =
            Parameter.number("durationSeconds", "", 0, 0.001, Limits.MAX_ADVANCE_MILLIS / 1000.0);
    private static final Parameter TARGET = Parameter.structure("target", "object", "");

    /** Checks all that can be checked without a cluster. */
    public static FaultRequest parse(JsonObject json) {
        FaultRequest request = new FaultRequest(json);
        Definition definition = request.type().definition();
        List<Parameter> fields = new ArrayList<>(definition.parameters());
        fields.add(Parameter.text("type", "", "", List.of()));
        if (definition.aim() != Definition.Aim.NONE) {
            fields.add(TARGET);
        }
        if (definition.span() != Definition.Span.ONCE) {
            fields.add(DURATION);
        }
        Parameter.checkAll(fields, json, "");
        request.target().check(definition, "target");
        return request;
    }

    FaultType type() {
        return FaultTypes.named(json.string("type"));
    }

    Target target() {
        return new Target(json.object("target"));
    }

    /** 0 if it has none. */
    long durationMillis() {
        return Math.round(number(DURATION) * 1000);
    }

    boolean lasts() {
        return durationMillis() > 0 || type().definition().span() == Definition.Span.LASTING;
    }

    double number(Parameter parameter) {
        return ((JsonNumber) parameter.in(json)).doubleValue();
    }

    long integer(Parameter parameter) {
        return ((JsonNumber) parameter.in(json)).longValue();
    }

    String text(Parameter parameter) {
        return parameter.in(json).asText();
    }
}
