package dev.kubesim.engine.apiserver.rest;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import dev.kubesim.engine.apiserver.ApiException;
import dev.kubesim.engine.apiserver.ApiRequest;
import java.util.Arrays;
import java.util.List;

/**
 * The first media range of an Accept header that can be answered. Clients that prefer protobuf also take JSON.
 *
 * @param form what {@code as=} asks for, such as "Table"; "" for the object itself
 * @param version the version of that form
 */
record Accept(boolean isYaml, String form, String version) {
    private static final List<String> MEDIA_TYPES =
            List.of("application/json", "application/yaml", "application/*", "*/*");

    static Accept of(ApiRequest request, String... forms) {
        String header = request.header("accept");
        for (String range : Splitter.on(CharMatcher.anyOf(",\n")).split(header.isBlank() ? "*/*" : header)) {
            List<String> parts = Splitter.on(';').trimResults().splitToList(range);
            String form = parameter(parts, "as");
            if (MEDIA_TYPES.contains(parts.get(0))
                    && (form.isEmpty() || Arrays.asList(forms).contains(form))) {
                return new Accept(parts.get(0).endsWith("yaml"), form, parameter(parts, "v"));
            }
        }
        throw ApiException.of(
                406,
                "NotAcceptable",
                "only the following media types are accepted: application/json, application/yaml",
                null);
    }

    private static String parameter(List<String> parts, String name) {
        return parts.stream()
                .filter(part -> part.startsWith(name + "="))
                .map(part -> part.substring(name.length() + 1))
                .findFirst()
                .orElse("");
    }
}
