package dev.kubesim.engine.apiserver.kinds.inert;

import dev.kubesim.engine.apiserver.rules.Write;
import dev.kubesim.engine.apiserver.validation.Field;
import dev.kubesim.engine.apiserver.validation.Format;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.text.GoStrings;

/** The rules of an APIService. */
public final class ApiServiceStrategy extends InertRules {
    public ApiServiceStrategy() {
        super(Format.PATH_SEGMENT, "does not forward requests to extension API servers");
    }

    @Override
    public JsonObject defaults(JsonObject object) {
        return object.update(
                "spec", spec -> spec.updateIfPresent("service", service -> service.withDefault("port", 443)));
    }

    @Override
    protected void check(Field root, Write write) {
        Field spec = root.at("spec");
        String expected = spec.at("version").text() + "." + spec.at("group").text();
        Field name = root.at("metadata").at("name");
        if (!name.isEmpty() && !name.is(expected)) {
            name.invalid("must be `spec.version+\".\"+spec.group`: " + GoStrings.quote(expected));
        }
        if (!spec.at("version").is("v1")) {
            spec.at("group").require("only v1 may have an empty group and it better be legacy kube");
        }
        spec.at("group").checkUnlessEmpty(Format.DNS_SUBDOMAIN);
        spec.at("version").check(Format.DNS_1035_LABEL);
        spec.at("groupPriorityMinimum").between(1, 20_000, "must be positive and less than 20000");
        spec.at("versionPriority").between(1, 1000, "must be positive and less than 1000");
        Field service = spec.at("service");
        Field insecure = spec.at("insecureSkipTLSVerify");
        if (service.isSet()) {
            service.at("namespace").require();
            service.at("name").require();
            service.at("port").between(1, 65_535, "port is not valid: must be between 1 and 65535, inclusive");
        }
        if (insecure.isTrue() && (!service.isSet() || spec.has("caBundle"))) {
            insecure.invalid(
                    service.isSet()
                            ? "may not be true if caBundle is present"
                            : "local APIServices may not have insecureSkipTLSVerify");
        }
    }
}
