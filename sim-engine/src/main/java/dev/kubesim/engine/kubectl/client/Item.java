package dev.kubesim.engine.kubectl.client;

import com.google.common.base.Ascii;
import dev.kubesim.engine.apiserver.schema.ApiResource;
import dev.kubesim.engine.apiserver.schema.BuiltInApi;
import dev.kubesim.engine.apiserver.schema.Decoder;
import dev.kubesim.engine.kubectl.cli.Failure;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kind;
import dev.kubesim.engine.model.KubeObject;
import dev.kubesim.engine.model.Resource;
import dev.kubesim.engine.text.GoStrings;

/**
 * One object that a command works on.
 *
 * @param source the file that named it, or ""
 */
public record Item(ApiResource resource, String source, JsonObject json) implements KubeObject {
    public Kind<Resource> type() {
        return resource.kind();
    }

    public Item with(JsonObject changed) {
        return new Item(resource, source, changed);
    }

    public String path() {
        return path("");
    }

    public String path(String subresource) {
        return Client.path(type(), key(), subresource);
    }

    /** "deployments/web". */
    public String reference() {
        return type().plural() + "/" + name();
    }

    /** "deployment.apps/web". */
    public String printedName() {
        return Ascii.toLowerCase(groupKind()) + "/" + name();
    }

    /** "Deployment.apps". */
    public String groupKind() {
        return type().name() + (type().group().isEmpty() ? "" : "." + type().group());
    }

    /** As it comes out of Kubernetes' own type: without unknown fields, and with those that are always written. */
    public Item normalized() {
        return isBuiltIn() ? with(Decoder.decode(resource.schema(), json)) : this;
    }

    public boolean isBuiltIn() {
        return BuiltInApi.schemaOf(type().apiVersion(), type().name()).isPresent();
    }

    /** How kubectl names an object in its longer errors. */
    public String description() {
        String version = type().group() + "/" + type().version();
        return "Resource: \"" + version + ", Resource=" + type().plural() + "\", GroupVersionKind: \"" + version
                + ", Kind=" + type().name() + "\"\nName: " + GoStrings.quote(name()) + ", Namespace: "
                + GoStrings.quote(namespace());
    }

    /** The error of reading it back from the server, as apply and its relatives word it. */
    public RuntimeException unreadable(RuntimeException cause) {
        return Failure.during(
                "retrieving current configuration of:\n" + description() + "\nfrom server for:", source, cause);
    }
}
