package dev.kubesim.engine.apiserver.openapi;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.engine.apiserver.schema.ApiResource;
import dev.kubesim.engine.model.JsonObject;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

final class OpenApiTest {
    private static final Pattern REFERENCE = Pattern.compile("\"\\$ref\":\"#/[a-z/]+/([^\"]+)\"");

    private final OpenApi documents = new OpenApi(List.of());

    private static void assertReferencesResolve(JsonObject document, JsonObject schemas) {
        assertThat(REFERENCE
                        .matcher(document.toString())
                        .results()
                        .map(found -> found.group(1))
                        .distinct())
                .isNotEmpty()
                .allMatch(schemas::has);
    }

    @Test
    void everyDocumentHoldsTheTypesThatItRefersTo() {
        for (String path : documents.index().object("paths").keys()) {
            JsonObject document = documents.version3(path).orElseThrow();
            assertReferencesResolve(document, document.at("components", "schemas"));
        }
        assertReferencesResolve(documents.version2(), documents.version2().object("definitions"));
    }

    /** This is how kubectl learns that it need not validate for itself, and that it may send a strategic patch. */
    @Test
    void aPatchOperationOffersFieldValidationAndStrategicMerge() {
        JsonObject patch = documents
                .version3("apis/apps/v1")
                .orElseThrow()
                .at("paths", "/apis/apps/v1/namespaces/{namespace}/deployments/{name}", "patch");
        assertThat(patch.array("parameters").view(parameter -> parameter.string("name")))
                .contains("fieldValidation");
        assertThat(patch.at("requestBody", "content").keys()).contains(ApiResource.STRATEGIC_PATCH);
    }

    @Test
    void nearlyEveryFieldHasADescription() {
        List<JsonObject> fields = new ArrayList<>();
        documents
                .version2()
                .object("definitions")
                .forEach((name, type) ->
                        type.asObject().object("properties").forEach((key, field) -> fields.add(field.asObject())));
        assertThat(fields.stream().filter(field -> !field.has("description")).count())
                .isLessThan(fields.size() / 50);
    }
}
