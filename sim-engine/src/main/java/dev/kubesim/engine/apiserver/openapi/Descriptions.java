package dev.kubesim.engine.apiserver.openapi;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.Lists;
import com.google.common.io.Resources;
import dev.kubesim.engine.apiserver.schema.Struct;
import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.List;

/** Kubernetes' prose about its types and fields, which the build takes from the official Java client. */
final class Descriptions {
    private static final java.util.Properties TEXTS = load();

    private Descriptions() {}

    /** Of a type, or with a field's name of that field. It is "" where the client has none. */
    static String of(Struct type, String field) {
        List<String> parts = Lists.reverse(Splitter.on('.').splitToList(Ascii.toLowerCase(type.name())));
        String key = parts.get(1) + parts.get(0) + "."
                + Ascii.toLowerCase(CharMatcher.anyOf("$-_").removeFrom(field));
        // The client prefixes the group where two groups have a type of one name.
        return TEXTS.getProperty(parts.get(2) + key, TEXTS.getProperty(key, ""));
    }

    private static java.util.Properties load() {
        java.util.Properties texts = new java.util.Properties();
        try {
            texts.load(new StringReader(
                    Resources.toString(Resources.getResource(Descriptions.class, "descriptions.properties"), UTF_8)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return texts;
    }
}
