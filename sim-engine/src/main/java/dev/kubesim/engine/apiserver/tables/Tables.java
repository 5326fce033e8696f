package dev.kubesim.engine.apiserver.tables;

import com.google.common.collect.ImmutableMap;
import dev.kubesim.engine.model.Kind;

/** Finds the printer of a built-in kind. */
public final class Tables {
    private static final TablePrinter NAME_AND_CREATION = TablePrinter.named()
            .typed("Created At", "date", object -> object.metadata().string("creationTimestamp"));

    private static final ImmutableMap<String, TablePrinter> BY_RESOURCE = ImmutableMap.<String, TablePrinter>builder()
            .putAll(CoreTables.printers())
            .putAll(WorkloadTables.printers())
            .putAll(NetworkTables.printers())
            .putAll(StorageTables.printers())
            .putAll(PolicyTables.printers())
            .buildOrThrow();

    private Tables() {}

    public static TablePrinter of(Kind<?> kind) {
        return BY_RESOURCE.getOrDefault(kind.resource(), NAME_AND_CREATION);
    }

    /** For a kind's subresource, such as its Scale. */
    public static TablePrinter scale() {
        return WorkloadTables.SCALE;
    }
}
