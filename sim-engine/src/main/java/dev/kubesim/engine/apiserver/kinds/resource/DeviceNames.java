package dev.kubesim.engine.apiserver.kinds.resource;

import com.google.common.base.Splitter;
import com.google.common.collect.Iterables;
import dev.kubesim.engine.apiserver.validation.Field;
import dev.kubesim.engine.apiserver.validation.Format;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Consumer;

/** The names and lists that all of the group's kinds share. */
final class DeviceNames {
    static final int MAX_ITEMS = 32;

    private static final int MAX_DRIVER_LENGTH = 63;
    private static final int MAX_POOL_LENGTH = 253;
    private static final int MAX_IDENTIFIER_LENGTH = 32;

    private DeviceNames() {}

    static void driver(Field driver) {
        driver.require();
        driver.atMostBytes(MAX_DRIVER_LENGTH);
        Format.DNS_SUBDOMAIN.problems(driver.text().toLowerCase(Locale.ROOT)).forEach(driver::invalid);
    }

    static void pool(Field pool) {
        if (pool.require()) {
            pool.atMostBytes(MAX_POOL_LENGTH);
            Splitter.on('/')
                    .split(pool.text())
                    .forEach(part -> pool.holding(part).check(Format.DNS_SUBDOMAIN));
        }
    }

    /** An attribute's or a capacity's name: "model" or "gpu.example.com/model". */
    static void qualified(Field name) {
        if (!name.require("name required")) {
            return;
        }
        List<String> parts = Splitter.on('/').splitToList(name.text());
        if (parts.size() == 2 && name.holding(parts.get(0)).require("the domain must not be empty")) {
            driver(name.holding(parts.get(0)));
        }
        Field identifier = name.holding(Iterables.getLast(parts));
        if (parts.size() <= 2 && identifier.require("the name must not be empty")) {
            identifier.atMostBytes(MAX_IDENTIFIER_LENGTH);
            identifier.check(Format.C_IDENTIFIER);
        }
    }

    static void fullyQualified(Field name) {
        qualified(name);
        if (!name.isEmpty() && !name.text().contains("/")) {
            name.invalid("must include a domain");
        }
    }

    static void list(Field list, int maxItems, Consumer<Field> check) {
        list.items().forEach(check);
        list.atMostItems(maxItems);
    }

    /** A list whose items differ in one field, or for the key "" altogether. */
    static void set(Field list, int maxItems, String key, Consumer<Field> check) {
        list(list, maxItems, check);
        Set<String> seen = new LinkedHashSet<>();
        list.items().forEach(item -> (key.isEmpty() ? item : item.at(key)).unique(seen));
    }
}
