package dev.kubesim.engine.apiserver.kinds.network;

import dev.kubesim.engine.apiserver.rules.Write;
import dev.kubesim.engine.apiserver.validation.Field;
import dev.kubesim.engine.apiserver.validation.Format;
import dev.kubesim.engine.apiserver.validation.Hosts;
import dev.kubesim.engine.apiserver.validation.IpRules;
import dev.kubesim.engine.apiserver.validation.KindRules;
import dev.kubesim.engine.apiserver.validation.Ports;
import dev.kubesim.engine.model.JsonNull;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.text.IpAddress;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The rules of an Ingress. */
public final class IngressStrategy extends KindRules {
    private static final String CLASS_ANNOTATION = "kubernetes.io/ingress.class";

    public IngressStrategy() {
        super(Format.DNS_SUBDOMAIN);
    }

    @Override
    public JsonObject prepare(JsonObject ingress, Write write) {
        return write.old() == null ? ingress.with("status", JsonObject.of("loadBalancer", JsonObject.EMPTY)) : ingress;
    }

    @Override
    public boolean hasGeneration() {
        return true;
    }

    @Override
    protected void check(Field root, Write write) {
        Field spec = root.at("spec");
        if (spec.at("rules").isEmpty() && !spec.has("defaultBackend")) {
            spec.invalid(JsonNull.NULL, "either `defaultBackend` or `rules` must be specified");
        }
        spec.at("defaultBackend").ifSet(IngressStrategy::backend);
        spec.at("rules").items().forEach(IngressStrategy::rule);
        for (Field tls : spec.at("tls").items()) {
            tls.at("hosts").items().forEach(Hosts::possiblyWildcard);
            tls.at("secretName").checkUnlessEmpty(Format.DNS_SUBDOMAIN);
        }
        Field className = spec.at("ingressClassName");
        className.checkIfSet(Format.DNS_SUBDOMAIN);
        Field annotation =
                root.at("metadata").at("annotations").shownAs("annotations").at(CLASS_ANNOTATION);
        if (write.old() == null && annotation.isSet() && className.isSet() && !annotation.is(className.text())) {
            annotation.invalid("must match `ingressClassName` when both are specified");
        }
    }

    @Override
    protected void checkStatus(Field root, JsonObject old, Write write) {
        for (Field ingress : root.at("status").at("loadBalancer").at("ingress").items()) {
            ingress.at("ip").ifSet(IpRules::check);
            ingress.at("hostname").checkUnlessEmpty(Format.DNS_SUBDOMAIN);
        }
    }

    @Override
    protected void warn(Field root, Write write) {
        if (write.old() == null
                && root.at("metadata").at("annotations").has(CLASS_ANNOTATION)
                && !root.at("spec").has("ingressClassName")) {
            write.warnings()
                    .accept("annotation \"" + CLASS_ANNOTATION
                            + "\" is deprecated, please use 'spec.ingressClassName' instead");
        }
    }

    /** For a reference to an object of any kind. */
    static void typedReference(Field reference) {
        reference.at("apiGroup").checkIfSet(Format.DNS_SUBDOMAIN);
        reference.at("kind").require(Format.PATH_SEGMENT);
        reference.at("name").require(Format.PATH_SEGMENT);
    }

    private static void rule(Field rule) {
        Field host = rule.at("host");
        if (!host.isEmpty()) {
            IpAddress.parse(host.text()).ifPresent(address -> host.invalid("must be a DNS name, not an IP address"));
            Hosts.possiblyWildcard(host);
        }
        if (rule.has("http") && rule.at("http").at("paths").require()) {
            rule.at("http").at("paths").items().forEach(IngressStrategy::path);
        }
    }

    private static void path(Field entry) {
        Field type = entry.at("pathType");
        Field path = entry.at("path");
        if (!type.requireSet("pathType must be specified")) {
            return;
        }
        boolean strict = type.is("Exact") || type.is("Prefix");
        type.oneOf(List.of("Exact", "ImplementationSpecific", "Prefix"));
        if (!path.text().startsWith("/") && (strict || (type.is("ImplementationSpecific") && !path.isEmpty()))) {
            path.invalid("must be an absolute path");
        }
        if (strict) {
            Stream.of("//", "/./", "/../", "%2f", "%2F")
                    .filter(path.text()::contains)
                    .forEach(part -> path.invalid("must not contain '" + part + "'"));
            Stream.of("/..", "/.")
                    .filter(path.text()::endsWith)
                    .forEach(end -> path.invalid("cannot end with '" + end + "'"));
        }
        backend(entry.at("backend"));
    }

    private static void backend(Field backend) {
        if (backend.has("resource") == backend.has("service")) {
            backend.invalid(
                    "",
                    backend.has("service")
                            ? "cannot set both resource and service backends"
                            : "resource or service backend is required");
        } else if (backend.has("resource")) {
            typedReference(backend.at("resource"));
        } else {
            backend.at("service").at("name").require(Format.DNS_1035_LABEL);
            Field port = backend.at("service").at("port");
            if (port.has("name") && port.has("number")) {
                backend.invalid("", "cannot set both port name & port number");
            } else if (port.isEmpty()) {
                backend.required("port name or number is required");
            } else {
                port.at("name").checkIfSet(Format.PORT_NAME);
                port.at("number").ifSet(Ports::number);
            }
        }
    }

    @Override
    protected void warnOfStatus(Field root, Consumer<String> warnings) {
        IpRules.warnOfLoadBalancer(root.at("status"), warnings);
    }
}
