package dev.kubesim.engine.apiserver.validation;

import com.google.common.collect.ImmutableSet;
import dev.kubesim.engine.model.Quantity;

/** Which names of resources may stand where, and which amounts they may have. */
public final class ResourceNames {
    public static final String HUGE_PAGES = "hugepages-";

    private static final ImmutableSet<String> OF_CONTAINERS = ImmutableSet.of("cpu", "memory", "ephemeral-storage");
    private static final ImmutableSet<String> OF_QUOTAS = ImmutableSet.of(
            "requests.cpu",
            "requests.memory",
            "requests.storage",
            "requests.ephemeral-storage",
            "limits.cpu",
            "limits.memory",
            "limits.ephemeral-storage");
    private static final ImmutableSet<String> COUNTS = ImmutableSet.of(
            "pods",
            "resourcequotas",
            "services",
            "replicationcontrollers",
            "secrets",
            "configmaps",
            "persistentvolumeclaims",
            "services.nodeports",
            "services.loadbalancers");

    private ResourceNames() {}

    public static boolean isNative(String name) {
        return name.indexOf('/') < 0 || name.contains("kubernetes.io/");
    }

    /** One that a device plugin offers, such as nvidia.com/gpu. */
    public static boolean isExtended(String name) {
        return !isNative(name) && !name.startsWith("requests.") && Format.QUALIFIED_NAME.accepts("requests." + name);
    }

    /** Whether a request may be lower than the limit. */
    public static boolean allowsOvercommit(String name) {
        return isNative(name) && !name.startsWith(HUGE_PAGES);
    }

    public static boolean isStandardInQuota(String name) {
        return isStandardInContainer(name)
                || OF_QUOTAS.contains(name)
                || COUNTS.contains(name)
                || name.startsWith("requests." + HUGE_PAGES);
    }

    private static boolean isStandardInContainer(String name) {
        return OF_CONTAINERS.contains(name) || name.startsWith(HUGE_PAGES);
    }

    public static void check(Field name) {
        String text = name.text();
        name.check(Format.QUALIFIED_NAME);
        if (text.indexOf('/') < 0
                && !isStandardInQuota(text)
                && !text.equals("storage")
                && Format.QUALIFIED_NAME.accepts(text)) {
            name.invalid("must be a standard resource type or fully qualified");
        }
    }

    public static void checkInContainer(Field name) {
        String text = name.text();
        check(name);
        if (text.indexOf('/') < 0 && !isStandardInContainer(text)) {
            name.invalid("must be a standard resource for containers");
        } else if (!isNative(text) && !isExtended(text)) {
            name.invalid("doesn't follow extended resource name standard");
        }
    }

    public static void checkInQuota(Field name) {
        check(name);
        if (name.text().indexOf('/') < 0 && !isStandardInQuota(name.text())) {
            name.invalid("must be a standard resource for quota");
        }
    }

    /** For an entry of a list of resources. */
    public static void checkAmount(Field entry) {
        checkAmount(entry.key(), entry);
    }

    public static void checkAmount(String name, Field amount) {
        Quantity quantity = Quantity.from(amount.value());
        if (quantity.signum() < 0) {
            amount.invalid("must be greater than or equal to 0");
        }
        if ((COUNTS.contains(name) || isExtended(name)) && quantity.millis() % 1000 != 0) {
            amount.invalid("must be an integer");
        }
    }
}
