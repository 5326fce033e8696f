package dev.kubesim.service.http;

import dev.kubesim.service.problem.Problem;
import jakarta.validation.ConstraintViolationException;
import jakarta.validation.Validator;
import java.util.Optional;
import org.springframework.stereotype.Component;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.json.JsonMapper;

/** Reads and writes the contract's types where a route handles its own bytes, as strictly as everywhere else. */
@Component
public final class JsonBodies {
    private final JsonMapper mapper;
    private final Validator validator;

    JsonBodies(JsonMapper mapper, Validator validator) {
        this.mapper = mapper;
        this.validator = validator;
    }

    public <T> T read(byte[] body, Class<T> type) {
        try {
            return valid(Optional.ofNullable(mapper.readValue(body, type))
                    .orElseThrow(() -> Problem.badRequest("body: is required")));
        } catch (JacksonException unreadable) {
            throw Problem.badRequest(JsonErrors.describe(unreadable));
        }
    }

    public <T> T valid(T value) {
        var violations = validator.validate(value);
        if (!violations.isEmpty()) {
            throw new ConstraintViolationException(violations);
        }
        return value;
    }

    public String write(Object value) {
        return mapper.writeValueAsString(value);
    }
}
