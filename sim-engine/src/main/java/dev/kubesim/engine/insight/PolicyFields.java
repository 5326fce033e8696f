package dev.kubesim.engine.insight;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import dev.kubesim.engine.apiserver.schema.ApiResource;
import dev.kubesim.engine.apiserver.schema.BuiltInApi;
import dev.kubesim.engine.apiserver.schema.Schema;
import dev.kubesim.engine.kernel.WorkMeter;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Resource;
import java.util.ArrayList;
import java.util.List;

/** Finds the ValidatingAdmissionPolicies of which Kubernetes' type checking would warn that they name an undefined field. */
final class PolicyFields {
    static final String NOTICE =
            "status.typeChecking is not simulated: an expression names a field that a matched kind lacks, which shows only when the policy runs";

    private static final Pattern STRING = Pattern.compile("'[^']*'|\"[^\"]*\"");
    private static final Pattern SELECTION = Pattern.compile("\\b(?:object|oldObject)((?:\\.\\??\\w+)+)(\\(?)");

    private PolicyFields() {}

    static boolean areMisspelledIn(Resource policy, WorkMeter meter) {
        List<Schema> schemas =
                matchedSchemas(policy.spec().object("matchConstraints").objects("resourceRules"), meter);
        for (JsonObject validation : policy.spec().objects("validations")) {
            String expression = validation.string("expression") + " " + validation.string("messageExpression");
            meter.note(200L * expression.length() * (1 + schemas.size()));
            Matcher selection = SELECTION.matcher(STRING.matcher(expression).replaceAll(""));
            while (selection.find()) {
                List<String> names =
                        Splitter.on(CharMatcher.anyOf(".?")).omitEmptyStrings().splitToList(selection.group(1));
                List<String> fields = selection.group(2).isEmpty() ? names : names.subList(0, names.size() - 1);
                if (schemas.stream().anyMatch(schema -> lacks(schema, fields))) {
                    return true;
                }
            }
        }
        return false;
    }

    /** As in Kubernetes, a wildcard is not checked. */
    private static List<Schema> matchedSchemas(List<JsonObject> rules, WorkMeter meter) {
        List<Schema> schemas = new ArrayList<>();
        for (BuiltInApi.GroupVersion version : BuiltInApi.groupVersions()) {
            for (ApiResource resource : version.resources()) {
                meter.note(200L * rules.size());
                if (rules.stream()
                        .anyMatch(rule -> rule.strings("resources")
                                        .contains(resource.kind().plural())
                                && rule.strings("apiGroups")
                                        .contains(resource.kind().group()))) {
                    BuiltInApi.schemaOf(version.name(), resource.kind().name()).ifPresent(schemas::add);
                }
            }
        }
        return schemas;
    }

    /** Any name may be a map's key. */
    private static boolean lacks(Schema top, List<String> fields) {
        Schema schema = top;
        for (String name : fields) {
            if (schema.struct().fields().isEmpty() || name.equals("kind") || name.equals("apiVersion")) {
                return false;
            } else if (schema.struct().field(name) == null) {
                return true;
            }
            schema = schema.child(name);
        }
        return false;
    }
}
