package dev.kubesim.engine.devices.allocation;

import dev.kubesim.engine.apiserver.StoreReader;
import dev.kubesim.engine.kernel.WorkMeter;
import dev.kubesim.engine.model.Device;
import dev.kubesim.engine.model.JsonArray;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.ObjectKey;
import dev.kubesim.engine.model.Resource;
import dev.kubesim.engine.model.ResourceClaim;
import dev.kubesim.engine.model.Taint;
import dev.kubesim.engine.model.Toleration;
import dev.kubesim.engine.model.cel.DeviceSelectors;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Work;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One way to satisfy a request: its {@code exactly}, or one entry of its {@code firstAvailable}. */
final class Alternative {
    private final WorkMeter meter;
    private final ResourceClaim claim;
    private final String name;
    private final JsonObject json;
    private final Resource deviceClass;
    private final List<Constraint> constraints;
    private final @Nullable Alternative lender;

    /** @param lender the alternative whose selectors count in place of its own */
    Alternative(ResourceClaim claim, String name, JsonObject json, @Nullable Alternative lender, StoreReader store) {
        this.lender = lender;
        this.meter = store.meter();
        this.claim = claim;
        this.name = name;
        this.json = json;
        String className = json.string("deviceClassName");
        deviceClass = store.find(Kinds.DEVICE_CLASS, ObjectKey.clusterScoped(className))
                .orElseThrow(() -> new Undecidable(
                        claim,
                        Undecidable.CLASS_NOT_FOUND,
                        "request " + name + ": device class " + className + " does not exist"));
        constraints = claim.devices().array("constraints").view(Constraint::of).stream()
                .filter(constraint -> constraint.covers(name))
                .distinct()
                .toList();
    }

    ResourceClaim claim() {
        return claim;
    }

    /** "request" or "request/subrequest". */
    String name() {
        return name;
    }

    /** Without the subrequest. */
    String requestName() {
        return name.contains("/") ? name.substring(0, name.indexOf('/')) : name;
    }

    Resource deviceClass() {
        return deviceClass;
    }

    List<Constraint> constraints() {
        return constraints;
    }

    boolean wantsAll() {
        return json.string("allocationMode").equals("All");
    }

    boolean borrowsSelectors() {
        return lender != null;
    }

    int count() {
        return json.integer("count");
    }

    boolean isAdministrative() {
        return json.bool("adminAccess");
    }

    JsonArray tolerations() {
        return json.array("tolerations");
    }

    JsonObject capacityRequests() {
        return json.at("capacity", "requests");
    }

    boolean tolerates(Taint taint) {
        return tolerations().view(Toleration::new).stream().anyMatch(toleration -> toleration.tolerates(taint));
    }

    /**
     * The first selector, of the class and then of the request, that is false for the device.
     *
     * @throws Undecidable if one fails
     */
    Optional<String> unmetSelector(Device device) {
        if (lender != null) {
            return lender.unmetSelector(device)
                    .map(why -> "Kubernetes 1.34 judges it by the selectors of " + lender.name + ", and " + why);
        }
        Map<String, Object> variables = SelectorVariables.of(device);
        return unmet(deviceClass.spec(), "class " + deviceClass.name(), variables)
                .or(() -> unmet(json, "claim " + claim.key(), variables));
    }

    private Optional<String> unmet(JsonObject holder, String owner, Map<String, Object> variables) {
        List<JsonObject> selectors = holder.objects("selectors");
        for (int index = 0; index < selectors.size(); index++) {
            String expression = selectors.get(index).object("cel").string("expression");
            try {
                if (!meter.limited(
                        WorkMeter.MAX_NANOS - meter.chargedInStep(),
                        () -> DeviceSelectors.recall(expression, meter).test(variables, meter))) {
                    return Optional.of("a selector of " + owner + " is false: " + expression.strip());
                }
            } catch (Work.Exceeded e) {
                throw unsupported(this + ": the selectors take too long for the devices that there are");
            } catch (BadInputException e) {
                throw new Undecidable(
                        claim,
                        Undecidable.SELECTOR_ERROR,
                        owner + ": selector #" + index + ": CEL runtime error: " + e.getMessage());
            }
        }
        return Optional.empty();
    }

    Undecidable unsupported(String message) {
        return new Undecidable(claim, Undecidable.UNSUPPORTED, message);
    }

    @Override
    public String toString() {
        return "claim " + claim.key() + ", request " + name;
    }
}
