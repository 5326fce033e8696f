package dev.kubesim.engine.apiserver.custom;

import com.google.common.primitives.Ints;
import java.util.Comparator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The order in which Kubernetes prefers versions: v2, v1, v2beta1, v1beta2, v1alpha1, then any others by name. */
public final class VersionPriority {
    private static final Pattern CONVENTIONAL = Pattern.compile("v(\\d{1,9})(?:(alpha|beta)(\\d{1,9}))?");

    public static final Comparator<String> HIGHEST_FIRST = Comparator.comparing(
                    VersionPriority::rank, Ints.lexicographicalComparator().reversed())
            .thenComparing(Comparator.naturalOrder());

    private VersionPriority() {}

    private static int[] rank(String version) {
        Matcher parts = CONVENTIONAL.matcher(version);
        if (!parts.matches()) {
            return new int[0];
        }
        int major = Integer.parseInt(parts.group(1));
        return parts.group(2) == null
                ? new int[] {2, major}
                : new int[] {parts.group(2).equals("beta") ? 1 : 0, major, Integer.parseInt(parts.group(3))};
    }
}
