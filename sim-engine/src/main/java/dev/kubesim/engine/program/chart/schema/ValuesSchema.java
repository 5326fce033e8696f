package dev.kubesim.engine.program.chart.schema;

import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.program.sprig.JsonScanner;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.engine.text.SavedText;
import dev.kubesim.engine.text.Work;
import java.util.function.Consumer;

/** Checks values against a chart's schema. */
public final class ValuesSchema {
    private ValuesSchema() {}

    /**
     * What is wrong with the values or with the schema itself, or "".
     *
     * @param notice takes what a lab could not check
     */
    public static String complaints(Bytes schema, Json values, Consumer<String> notice, Work work) {
        try {
            String text = SavedText.decode(schema);
            if (text.isBlank()) {
                return "EOF";
            }
            SchemaDocument document = new SchemaDocument(JsonScanner.parse(text, work), notice, work);
            StringBuilder out = new StringBuilder();
            new SchemaValidation(document, work)
                    .check(document.root(), values, "")
                    .forEach(violation -> violation.write(out, 0, work));
            return out.toString();
        } catch (BadInputException e) {
            return String.valueOf(e.getMessage());
        }
    }
}
