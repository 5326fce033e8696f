package dev.kubesim.engine.chaos;

import dev.kubesim.engine.kernel.ObjectRef;
import dev.kubesim.engine.kernel.Outages;
import dev.kubesim.engine.kernel.SystemComponent;
import dev.kubesim.engine.text.BadInputException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/**
 * Stops one of the cluster's own components.
 *
 * @param component "" where the request names it
 */
record Outage(String type, String summary, String component) implements FaultType {
    static final String COMPONENT = "Component";

    private static final List<String> SERVERS = Arrays.stream(SystemComponent.Server.values())
            .map(SystemComponent::id)
            .toList();
    private static final Parameter WHICH = Parameter.text(
            "component",
            String.join(", ", SERVERS) + ", or a controller's name from the overview",
            "scheduler",
            List.of());

    @Override
    public Definition definition() {
        return new Definition(
                type,
                summary,
                Definition.Aim.NONE,
                Definition.Span.LASTING,
                "It starts again, and catches up.",
                component.isEmpty() ? List.of(WHICH) : List.of());
    }

    @Override
    public List<ObjectRef> inject(Injection injection) {
        String name = component.isEmpty() ? injection.request().text(WHICH) : component;
        List<String> known = Stream.concat(SERVERS.stream(), injection.parts().controllers().names().stream())
                .toList();
        if (!known.contains(name)) {
            throw new BadInputException(
                    "component: there is none called \"" + name + "\"; the components are " + String.join(", ", known));
        }
        if (injection.parts().kernel().outages().isStopped(SystemComponent.withId(name))) {
            injection.effect().noneYet(name + " is already stopped");
        }
        injection.parts().kernel().outages().add(SystemComponent.withId(name), new Outages.Cause.Fault(injection.id()));
        return List.of(new ObjectRef(COMPONENT, "", name));
    }

    @Override
    public boolean isSwitch() {
        return true;
    }
}
