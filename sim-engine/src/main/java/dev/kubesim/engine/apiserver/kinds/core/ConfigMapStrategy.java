package dev.kubesim.engine.apiserver.kinds.core;

import com.google.common.base.CharMatcher;
import dev.kubesim.engine.apiserver.rules.Write;
import dev.kubesim.engine.apiserver.validation.Field;
import dev.kubesim.engine.apiserver.validation.Format;
import dev.kubesim.engine.apiserver.validation.KindRules;
import dev.kubesim.engine.model.JsonObject;
import java.util.stream.Stream;

/** The rules of a ConfigMap. */
public final class ConfigMapStrategy extends KindRules {
    static final int MAX_BYTES = 1 << 20;

    public ConfigMapStrategy() {
        super(Format.DNS_SUBDOMAIN);
    }

    @Override
    protected void check(Field root, Write write) {
        frozenIfImmutable(root, write, "data", "binaryData");
        long size = 0;
        for (Field entry : root.at("data").entries()) {
            entry.holding(entry.key()).check(Format.CONFIG_KEY);
            if (root.at("binaryData").has(entry.key())) {
                entry.invalid(entry.key(), "duplicate of key present in binaryData");
            }
            size += Format.byteLength(entry.text());
        }
        if (size + binaryEntries(root.at("binaryData")) > MAX_BYTES) {
            root.shownAs("[]").tooLong(MAX_BYTES);
        }
    }

    /** Checks the keys of a map of Base64 values, and returns the size of what they encode. */
    static long binaryEntries(Field entries) {
        long size = 0;
        for (Field entry : entries.entries()) {
            entry.holding(entry.key()).check(Format.CONFIG_KEY);
            size += CharMatcher.is('=').trimTrailingFrom(entry.text()).length() * 3L / 4;
        }
        return size;
    }

    static void frozenIfImmutable(Field root, Write write, String... keys) {
        JsonObject old = write.old();
        if (old != null && old.bool("immutable")) {
            Stream.concat(Stream.of("immutable"), Stream.of(keys))
                    .filter(key -> !root.at(key).value().equals(old.get(key)))
                    .forEach(key -> root.at(key).forbidden("field is immutable when `immutable` is set"));
        }
    }
}
