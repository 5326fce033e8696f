package dev.kubesim.engine.shell.process;

import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.YamlText;
import dev.kubesim.engine.shell.files.FileException;

/** What is known of the real programs that ours stand for: BusyBox's applets, and GNU's or Debian's tools. */
public final class ToolTables {
    private static final JsonObject APPLETS = YamlText.resource(ToolTables.class, "busybox.yaml");
    private static final JsonObject GNU = YamlText.resource(ToolTables.class, "gnu.yaml");

    private ToolTables() {}

    /** Empty if nothing is known of it. */
    public static JsonObject rowOf(String name, boolean isApplet) {
        return (isApplet ? APPLETS : GNU).object(name);
    }

    /** How a tool names a descriptor that it could not write to. */
    public static String outputName(JsonObject row) {
        return row.has("output") && checksOutput(row) ? row.string("output") : FileException.OF_WRITE;
    }

    static boolean checksOutput(JsonObject row) {
        return !row.string("output").equals("unchecked");
    }
}
