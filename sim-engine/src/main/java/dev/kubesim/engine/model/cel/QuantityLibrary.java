package dev.kubesim.engine.model.cel;

import static dev.kubesim.engine.model.cel.Library.BOOL;
import static dev.kubesim.engine.model.cel.Library.DOUBLE;
import static dev.kubesim.engine.model.cel.Library.INT;

import dev.cel.common.types.OpaqueType;
import dev.kubesim.engine.model.Quantity;
import dev.kubesim.engine.text.BadInputException;

/** Kubernetes' functions on quantities. */
final class QuantityLibrary {
    static final OpaqueType TYPE = OpaqueType.create("kubernetes.Quantity");

    private QuantityLibrary() {}

    static void declare(Library library) {
        Library.Type<Quantity> quantity = new Library.Type<>(TYPE, Quantity.class);
        library.parser("quantity", "isQuantity", quantity, Quantity::parse);
        library.comparisons(quantity);
        library.function("sign", quantity, INT, value -> (long) value.signum());
        library.method("isInteger", quantity, BOOL, QuantityLibrary::isInteger);
        library.method("asInteger", quantity, INT, QuantityLibrary::asInteger);
        library.method(
                "asApproximateFloat", quantity, DOUBLE, value -> value.amount().doubleValue());
        library.method("add", quantity, quantity, quantity, Quantity::plus);
        library.method("add", quantity, INT, quantity, (value, more) -> value.plus(Quantity.ofCount(more)));
        library.method("sub", quantity, quantity, quantity, Quantity::minus);
        library.method("sub", quantity, INT, quantity, (value, less) -> value.minus(Quantity.ofCount(less)));
    }

    private static boolean isInteger(Quantity value) {
        return Quantity.ofCount(value.value()).equals(value);
    }

    private static long asInteger(Quantity value) {
        if (!isInteger(value)) {
            throw new BadInputException("cannot convert value to integer");
        }
        return value.value();
    }
}
