package dev.kubesim.engine.controller.serviceaccount;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kubesim.engine.apiserver.Api;
import dev.kubesim.engine.controller.Controller;
import dev.kubesim.engine.controller.Outcome;
import dev.kubesim.engine.controller.Watch;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.ObjectKey;
import java.util.Base64;
import java.util.List;

/** Keeps the ConfigMap kube-root-ca.crt, which every Pod's token volume mounts, in every namespace. */
final class RootCertificatePublisher implements Controller {
    /** It has a certificate's outline only: nothing inside a simulation speaks TLS, and the real CA stays outside. */
    static final String CERTIFICATE = "-----BEGIN CERTIFICATE-----\n"
            + Base64.getEncoder().encodeToString("The root certificate of a simulated cluster.".getBytes(UTF_8))
            + "\n-----END CERTIFICATE-----\n";

    private static final String CONFIG_MAP = "kube-root-ca.crt";
    private static final JsonObject DATA = JsonObject.of("ca.crt", CERTIFICATE);
    private static final JsonObject ANNOTATIONS = JsonObject.of(
            "kubernetes.io/description",
            "The CA bundle with which a Pod verifies the API server at kubernetes.default.svc.");

    @Override
    public String name() {
        return "root-ca-cert-publisher";
    }

    @Override
    public List<Watch> watches() {
        return ServiceAccountControllers.namespaceAnd(Kinds.CONFIG_MAP, CONFIG_MAP);
    }

    @Override
    public Outcome reconcile(ObjectKey namespace, Api api) {
        if (ServiceAccountControllers.isActive(namespace, api)) {
            ObjectKey key = new ObjectKey(namespace.name(), CONFIG_MAP);
            api.find(Kinds.CONFIG_MAP, key)
                    .ifPresentOrElse(
                            found -> api.update(Kinds.CONFIG_MAP, published(found.json())),
                            () -> api.create(Kinds.CONFIG_MAP, published(Kinds.CONFIG_MAP.newObject(key))));
        }
        return Outcome.done();
    }

    private static JsonObject published(JsonObject configMap) {
        return configMap
                .with("data", DATA)
                .update("metadata", metadata -> metadata.update("annotations", ANNOTATIONS::withAll));
    }
}
