package dev.kubesim.engine.kubectl.describe;

import dev.kubesim.engine.model.Resource;

/** Describes a ConfigMap. */
final class ConfigMapDescriber implements Describer {
    @Override
    public void describe(Resource map, Description out, Lookup lookup) {
        out.identity(map).metadata(map).line("\nData\n====");
        map.json()
                .object("data")
                .forEach((key, value) -> out.line(key + ":\n----").row(value).line(""));
        out.line("\nBinaryData\n====");
        map.json()
                .object("binaryData")
                .forEach((key, value) ->
                        out.line(key + ": " + SecretDescriber.decode(value).size() + " bytes"));
        out.line("");
    }
}
