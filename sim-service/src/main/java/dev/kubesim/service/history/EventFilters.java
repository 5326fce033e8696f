package dev.kubesim.service.history;

import com.google.common.base.Splitter;
import com.google.common.base.Strings;
import dev.kubesim.engine.kernel.EventType;
import dev.kubesim.service.problem.Problem;
import dev.kubesim.service.simulation.SimulationRequests;
import dev.kubesim.service.storage.EventStore;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the query parameters that pick events. */
public final class EventFilters {
    private EventFilters() {}

    public static List<EventType> types(@Nullable List<String> names) {
        return Objects.requireNonNullElse(names, List.<String>of()).stream()
                .flatMap(Splitter.on(',').trimResults().omitEmptyStrings()::splitToStream)
                .distinct()
                .map(EventFilters::type)
                .toList();
    }

    static EventStore.Filter of(
            @Nullable List<String> types,
            @Nullable String object,
            @Nullable String namespace,
            @Nullable Instant since,
            @Nullable Instant until) {
        String[] kindAndName = object == null ? null : object.split("/", -1);
        if (kindAndName != null
                && (kindAndName.length != 2 || List.of(kindAndName).contains(""))) {
            throw Problem.badRequest("object: must be KIND/NAME, such as pod/web-0, not \"" + object + "\"");
        }
        return new EventStore.Filter(
                types(types),
                kindAndName == null ? List.of() : singulars(kindAndName[0].toLowerCase(Locale.ROOT)),
                Strings.emptyToNull(namespace),
                kindAndName == null ? null : kindAndName[1],
                since == null ? null : SimulationRequests.millisOf(since),
                until == null ? null : SimulationRequests.millisOf(until));
    }

    /** The history is read without waking the cluster, which alone knows its kinds. So a plural is undone by rule. */
    private static List<String> singulars(String kind) {
        return List.of(kind, kind.replaceFirst("s$", ""), kind.replaceFirst("es$", ""), kind.replaceFirst("ies$", "y"));
    }

    private static EventType type(String name) {
        return Stream.of(EventType.values())
                .filter(type -> type.wireName().equals(name))
                .findFirst()
                .orElseThrow(() -> Problem.badRequest("type: must be one of "
                        + Stream.of(EventType.values()).map(EventType::wireName).collect(Collectors.joining(", "))
                        + ", not \"" + name + "\""));
    }
}
