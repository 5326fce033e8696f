package dev.kubesim.engine.kubectl.describe;

import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Resource;
import java.util.List;
import java.util.stream.Stream;

/** Describes a LimitRange. */
final class LimitRangeDescriber implements Describer {
    private static final List<String> BOUNDS =
            List.of("min", "max", "defaultRequest", "default", "maxLimitRequestRatio");

    @Override
    public void describe(Resource range, Description out, Lookup lookup) {
        limits(List.of(range.json()), out.identity(range));
    }

    static void limits(List<JsonObject> ranges, Description out) {
        out.header("Type", "Resource", "Min", "Max", "Default Request", "Default Limit", "Max Limit/Request Ratio");
        ranges.stream()
                .flatMap(range -> range.object("spec").objects("limits").stream())
                .forEach(limit -> {
                    BOUNDS.stream()
                            .flatMap(bound -> limit.object(bound).keys().stream())
                            .distinct()
                            .sorted()
                            .forEach(resource -> out.row(Stream.concat(
                                            Stream.of(limit.string("type"), resource),
                                            BOUNDS.stream()
                                                    .map(bound ->
                                                            limit.object(bound).string(resource, "-")))
                                    .toArray()));
                });
    }

    @Override
    public boolean showsEvents() {
        return false;
    }
}
