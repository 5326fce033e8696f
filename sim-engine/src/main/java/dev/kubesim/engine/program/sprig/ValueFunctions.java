package dev.kubesim.engine.program.sprig;

import static dev.kubesim.engine.model.template.GoNil.NIL;

import com.google.common.collect.Iterables;
import dev.kubesim.engine.model.template.GoTypes;
import dev.kubesim.engine.text.BadInputException;
import java.util.List;

/** Sprig's defaults and its reflection. */
final class ValueFunctions {
    private ValueFunctions() {}

    static void addTo(FunctionTable table) {
        table.add("default", "any any...", call -> call.any(call.count() > 1 && GoTypes.isTrue(call.any(1)) ? 1 : 0));
        table.add("empty", "any", call -> !GoTypes.isTrue(call.any(0)));
        table.add(
                "coalesce",
                "any...",
                call -> Iterables.tryFind(call.from(0), GoTypes::isTrue).or(NIL));
        table.add("all", "any...", call -> Iterables.all(call.from(0), GoTypes::isTrue));
        table.add("any", "any...", call -> Iterables.any(call.from(0), GoTypes::isTrue));
        table.add("ternary", "any any bool", call -> call.any(GoTypes.isTrue(call.any(2)) ? 0 : 1));
        table.add("fail", "string", call -> {
            throw new BadInputException(call.string(0));
        });
        table.add("typeOf", "any", call -> GoTypes.typeOf(call.any(0)));
        table.add("typeIs", "string any", call -> GoTypes.typeOf(call.any(1)).equals(call.string(0)));
        table.add(
                "typeIsLike",
                "string any",
                call -> List.of(call.string(0), "*" + call.string(0)).contains(GoTypes.typeOf(call.any(1))));
        table.add("kindOf", "any", call -> GoTypes.kindOf(call.any(0)));
        table.add("kindIs", "string any", call -> GoTypes.kindOf(call.any(1)).equals(call.string(0)));
        table.add("deepEqual", "any any", call -> GoTypes.areEqual(call.any(0), call.any(1), call.budget()));
        table.add("deepCopy mustDeepCopy", "any", call -> {
            if (call.any(0) == NIL) {
                throw new BadInputException("reflect: call of reflect.Value.Type on zero Value");
            }
            return GoTypes.deepCopy(call.any(0), call.budget());
        });
    }
}
