package dev.kubesim.service.sharding;

import static com.google.common.base.Preconditions.checkArgument;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.ImmutableSet;
import com.google.common.io.ByteArrayDataInput;
import com.google.common.io.ByteArrayDataOutput;
import com.google.common.io.ByteStreams;
import dev.kubesim.engine.kernel.StateCodec;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.JsonText;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.service.problem.Problem;
import java.util.List;
import java.util.stream.Stream;

/** Calls and answers as bytes: each value is the name of its type and then its content. Only plain data can be read. */
final class Wire {
    private static final String OWN_PACKAGES = "dev.kubesim.";
    private static final ImmutableSet<Class<?>> LEAVES =
            ImmutableSet.of(String.class, Long.class, Integer.class, Boolean.class, Bytes.class, JsonObject.class);

    private Wire() {}

    static byte[] encode(List<?> values) {
        ByteArrayDataOutput out = ByteStreams.newDataOutput();
        write(values, out);
        return out.toByteArray();
    }

    static List<?> decode(byte[] bytes) {
        return (List<?>) read(ByteStreams.newDataInput(bytes));
    }

    private static void write(Object value, ByteArrayDataOutput out) {
        if (value instanceof List<?> items) {
            out.writeUTF(List.class.getName());
            out.writeInt(items.size());
            items.forEach(item -> write(item, out));
            return;
        }
        Class<?> type =
                requirePlain(value instanceof Enum<?> constant ? constant.getDeclaringClass() : value.getClass());
        byte[] content = value instanceof Bytes bytes
                ? bytes.toArray()
                : JsonText.compact(StateCodec.toJson(value, type)).getBytes(UTF_8);
        out.writeUTF(type.getName());
        out.writeInt(content.length);
        out.write(content);
    }

    private static Object read(ByteArrayDataInput in) {
        String name = in.readUTF();
        int size = in.readInt();
        if (name.equals(List.class.getName())) {
            return Stream.generate(() -> read(in)).limit(size).toList();
        }
        Class<?> type = typeNamed(name);
        byte[] content = new byte[size];
        in.readFully(content);
        return type == Bytes.class ? Bytes.copyOf(content) : StateCodec.fromText(new String(content, UTF_8), type);
    }

    private static Class<?> typeNamed(String name) {
        try {
            return requirePlain(Class.forName(name, false, Wire.class.getClassLoader()));
        } catch (ClassNotFoundException unknown) {
            throw Problem.unavailable("the replicas run different versions, and one does not know this call");
        }
    }

    private static Class<?> requirePlain(Class<?> type) {
        boolean isOwnData = type.getName().startsWith(OWN_PACKAGES) && (type.isRecord() || type.isEnum());
        checkArgument(isOwnData || LEAVES.contains(type), "%s cannot travel between replicas", type.getName());
        return type;
    }
}
