package dev.kubesim.engine.model;

import java.util.List;
import java.util.stream.Stream;

/** An Ingress. */
public record Ingress(JsonObject json) implements KubeObject {
    public static final Kind<Ingress> KIND = Kinds.INGRESS.as(Ingress::new);
    public static final String CLASS_ANNOTATION = "kubernetes.io/ingress.class";
    public static final String OPTION_PREFIX = "nginx.ingress.kubernetes.io/";

    /** Where the cluster's own Ingress controller listens. The range is reserved for documentation. */
    public static final String CONTROLLER_ADDRESS = "203.0.113.1";

    private static final String CONTROLLER = "k8s.io/ingress-nginx";

    public String className() {
        return spec().string("ingressClassName", annotations().string(CLASS_ANNOTATION));
    }

    /** Whether its class is one of these that the cluster's own controller implements. */
    public boolean isServed(List<Resource> ingressClasses) {
        String className = className();
        return ingressClasses.stream()
                .anyMatch(ingressClass -> ingressClass.name().equals(className)
                        && ingressClass.spec().string("controller").equals(CONTROLLER));
    }

    public List<JsonObject> rules() {
        return spec().objects("rules");
    }

    /** Each that it sends to, once. */
    public List<IngressServiceBackend> backends() {
        Stream<JsonObject> ofPaths = rules().stream()
                .flatMap(rule -> rule.object("http").objects("paths").stream())
                .map(path -> path.object("backend"));
        return Stream.concat(Stream.of(spec().object("defaultBackend")), ofPaths)
                .filter(backend -> backend.has("service"))
                .map(IngressServiceBackend::of)
                .distinct()
                .toList();
    }

    /** One of the controller's annotations, by its last part, or "". */
    public String option(String name) {
        return annotations().string(OPTION_PREFIX + name);
    }

    /** Whether a rule's host covers this one. A wildcard stands for exactly one label. */
    public static boolean covers(String ruleHost, String host) {
        int dot = host.indexOf('.');
        return ruleHost.equals(host) || (dot > 0 && ruleHost.equals("*" + host.substring(dot)));
    }
}
