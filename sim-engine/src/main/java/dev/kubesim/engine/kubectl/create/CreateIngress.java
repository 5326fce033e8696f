package dev.kubesim.engine.kubectl.create;

import com.google.common.base.CharMatcher;
import dev.kubesim.engine.kubectl.cli.CommandUsage;
import dev.kubesim.engine.kubectl.cli.Flag;
import dev.kubesim.engine.kubectl.command.Invocation;
import dev.kubesim.engine.kubectl.text.Cut;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonNumber;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.Resource;
import dev.kubesim.engine.text.BadInputException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** {@code kubectl create ingress}. */
final class CreateIngress extends Generator {
    private static final Flag RULE =
            Flag.repeated("rule", "HOST/PATH=SERVICE:PORT[,tls[=SECRET]]. A path that ends in * is a prefix.");
    private static final Flag CLASS = Flag.text("class", "The IngressClass that is to serve it.");
    private static final Flag DEFAULT_BACKEND = Flag.text("default-backend", "SERVICE:PORT for what no rule matches.");
    private static final Flag ANNOTATION = Flag.repeated("annotation", "An annotation, key=value. May be repeated.");
    private static final com.google.re2j.Pattern RULE_FORM =
            com.google.re2j.Pattern.compile("([\\w*.-]*)(/[^=]*)=([\\w-]+:[\\w-]+)(,tls(?:=([\\w.-]*))?)?");

    CreateIngress() {
        super(
                Kinds.INGRESS,
                CommandUsage.of("ingress,ing", "NAME --rule=HOST/PATH=SERVICE:PORT", "Create an Ingress")
                        .withExamples("shop --class=nginx --rule='shop.example.com/*=web:80,tls=shop-cert'")
                        .with(RULE, CLASS, DEFAULT_BACKEND, ANNOTATION));
    }

    @Override
    JsonObject generate(Invocation invocation, Resource blank) {
        String fallback = invocation.text(DEFAULT_BACKEND);
        if (fallback.isEmpty() && !invocation.has(RULE)) {
            throw new BadInputException(
                    "not enough information provided: every ingress has to either specify a default-backend (which catches all traffic) or a list of rules (which catch specific paths)");
        } else if (!fallback.isEmpty() && CharMatcher.is(':').countIn(fallback) != 1) {
            throw new BadInputException("default-backend should be in format servicename:serviceport");
        }
        Map<String, List<JsonObject>> pathsByHost = new LinkedHashMap<>();
        Map<String, JsonObject> tlsByHost = new LinkedHashMap<>();
        for (String rule : invocation.list(RULE)) {
            com.google.re2j.Matcher parts = RULE_FORM.matcher(rule);
            if (!parts.matches()) {
                throw new BadInputException("rule " + rule
                        + " is invalid and should be in format host/path=svcname:svcport[,tls[=secret]]");
            }
            String host = parts.group(1);
            pathsByHost.computeIfAbsent(host, _host -> new ArrayList<>()).add(path(parts.group(2), parts.group(3)));
            if (parts.group(4) != null) {
                tlsByHost.putIfAbsent(
                        host,
                        JsonObject.of("hosts", host.isEmpty() ? null : List.of(host))
                                .withUnlessEmpty("secretName", parts.group(5)));
            }
        }
        List<JsonObject> rules = new ArrayList<>();
        pathsByHost.forEach((host, paths) ->
                rules.add(JsonObject.of("http", JsonObject.of("paths", paths)).withUnlessEmpty("host", host)));
        return blank.json()
                .with(
                        "metadata",
                        blank.metadata().withUnlessEmpty("annotations", Pairs.annotations(invocation.list(ANNOTATION))))
                .with(
                        "spec",
                        JsonObject.of("defaultBackend", fallback.isEmpty() ? null : backend(fallback))
                                .withUnlessEmpty("ingressClassName", invocation.text(CLASS))
                                .withUnlessEmpty("rules", rules)
                                .withUnlessEmpty(
                                        "tls",
                                        tlsByHost.values().stream()
                                                .filter(tls -> !tls.isEmpty())
                                                .toList()));
    }

    private static JsonObject path(String path, String service) {
        boolean isPrefix = path.endsWith("*");
        return JsonObject.of(
                "path",
                isPrefix ? path.substring(0, path.length() - 1) : path,
                "pathType",
                isPrefix ? "Prefix" : "Exact",
                "backend",
                backend(service));
    }

    private static JsonObject backend(String serviceAndPort) {
        Cut pair = Cut.at(':', serviceAndPort);
        Json port = Pairs.integerOrText(pair.after());
        return JsonObject.of(
                "service",
                JsonObject.of(
                        "name",
                        pair.before(),
                        "port",
                        JsonObject.of(port instanceof JsonNumber ? "number" : "name", port)));
    }
}
