package dev.kubesim.engine.node.image;

import dev.kubesim.engine.model.Quantity;
import dev.kubesim.engine.text.BadInputException;
import java.util.Optional;

/** The quantities of an image's entry, which a program's arguments and variables may supply. */
public final class Amounts {
    private static final Quantity MOST = Quantity.parse("1Pi");

    private Amounts() {}

    /** Empty unless the text is a quantity small enough to do arithmetic with. */
    public static Optional<Quantity> parse(String text) {
        try {
            return Optional.of(Quantity.parse(text))
                    .filter(amount -> amount.signum() >= 0 && amount.compareTo(MOST) <= 0);
        } catch (BadInputException malformed) {
            return Optional.empty();
        }
    }
}
