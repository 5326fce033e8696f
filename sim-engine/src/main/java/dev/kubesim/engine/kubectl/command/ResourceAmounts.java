package dev.kubesim.engine.kubectl.command;

import com.google.common.base.Splitter;
import dev.kubesim.engine.kubectl.text.Cut;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Quantity;
import dev.kubesim.engine.text.BadInputException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Reads a flag such as {@code --limits=cpu=1,memory=1Gi}. */
public final class ResourceAmounts {
    private ResourceAmounts() {}

    public static JsonObject parse(String specification) {
        Map<String, String> amounts = new TreeMap<>();
        for (String statement :
                specification.isEmpty() ? List.<String>of() : Splitter.on(',').splitToList(specification)) {
            Cut pair = Cut.at('=', statement);
            if (!pair.found() || pair.after().contains("=")) {
                throw new BadInputException("Invalid argument syntax " + statement + ", expected <resource>=<value>");
            }
            amounts.put(pair.before(), Quantity.parse(pair.after()).toString());
        }
        return JsonObject.copyOf(amounts);
    }
}
