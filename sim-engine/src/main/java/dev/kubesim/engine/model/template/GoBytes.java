package dev.kubesim.engine.model.template;

import dev.kubesim.engine.text.Bytes;
import dev.kubesim.engine.text.RawText;

/** A {@code []byte}. */
public record GoBytes(Bytes bytes) {
    public String text(TemplateBudget budget) {
        budget.allocate(bytes.size());
        budget.charge(3L * bytes.size());
        return RawText.decode(bytes.toArray());
    }
}
