package dev.kubesim.engine.model;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Which StorageClass or IngressClass an object gets when it names none. */
public final class DefaultClasses {
    private static final List<String> STORAGE_MARKS =
            List.of("storageclass.kubernetes.io/is-default-class", "storageclass.beta.kubernetes.io/is-default-class");
    private static final List<String> INGRESS_MARKS = List.of("ingressclass.kubernetes.io/is-default-class");

    private DefaultClasses() {}

    /** Of several defaults the newest wins, and of those the first by name. */
    public static <T extends KubeObject> Optional<T> choose(List<T> classes) {
        return classes.stream()
                .filter(DefaultClasses::isMarked)
                .min(Comparator.<T>comparingLong(KubeObject::createdAtMillis)
                        .reversed()
                        .thenComparing(KubeObject::name));
    }

    static boolean isMarked(KubeObject candidate) {
        return (candidate.kind().equals(Kinds.INGRESS_CLASS.name()) ? INGRESS_MARKS : STORAGE_MARKS)
                .stream().anyMatch(mark -> candidate.annotations().string(mark).equals("true"));
    }
}
