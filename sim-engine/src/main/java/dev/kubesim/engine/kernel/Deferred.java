package dev.kubesim.engine.kernel;

import dev.kubesim.engine.text.BadInputException;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.SerializationContext;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.ValueSerializer;
import tools.jackson.databind.util.TokenBuffer;

/**
 * A value within a section whose class only its owner knows: a timer's wakeup, a program's state. It is stored in
 * place, and comes back as tokens, which forks share, until the owner names the class.
 */
public final class Deferred {
    private final Object value;

    private Deferred(Object value) {
        this.value = value;
    }

    public static Deferred of(Object value) {
        return new Deferred(value);
    }

    /** The value itself, or if it has been restored, a new copy each time. */
    public <T> T as(Class<T> type) {
        if (!(value instanceof TokenBuffer tokens)) {
            if (!type.isInstance(value)) {
                throw new BadInputException("its stored state is of another kind");
            }
            return type.cast(value);
        }
        try (JsonParser in = StateCodec.parserOf(tokens)) {
            T decoded = StateCodec.MAPPER.readValue(in, type);
            if (decoded == null) {
                throw new BadInputException("a value is missing");
            }
            return decoded;
        } catch (JacksonException e) {
            throw new BadInputException(e.getOriginalMessage(), e);
        }
    }

    /** Whether {@link #as} gives the value itself. */
    public boolean isLive() {
        return !(value instanceof TokenBuffer);
    }

    static final class Writer extends ValueSerializer<Deferred> {
        @Override
        public void serialize(Deferred deferred, JsonGenerator out, SerializationContext context) {
            if (!(deferred.value instanceof TokenBuffer tokens)) {
                context.writeValue(out, deferred.value);
            } else if (out instanceof TokenBuffer) {
                out.writeEmbeddedObject(tokens);
            } else {
                replay(tokens, out, context);
            }
        }

        private static void replay(TokenBuffer tokens, JsonGenerator out, SerializationContext context) {
            try (JsonParser in = StateCodec.parserOf(tokens)) {
                for (JsonToken token = in.nextToken(); token != null; token = in.nextToken()) {
                    if (token == JsonToken.VALUE_EMBEDDED_OBJECT) {
                        context.writeValue(out, in.getEmbeddedObject());
                    } else {
                        out.copyCurrentEvent(in);
                    }
                }
            }
        }
    }

    static final class Reader extends ValueDeserializer<Deferred> {
        @Override
        public Deferred deserialize(JsonParser in, DeserializationContext context) {
            if (in.hasToken(JsonToken.VALUE_EMBEDDED_OBJECT) && in.getEmbeddedObject() instanceof TokenBuffer shared) {
                return new Deferred(shared);
            }
            TokenBuffer tokens = TokenBuffer.forGeneration();
            tokens.copyCurrentStructure(in);
            return new Deferred(tokens);
        }
    }
}
