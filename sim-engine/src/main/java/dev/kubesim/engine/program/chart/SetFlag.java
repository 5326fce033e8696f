package dev.kubesim.engine.program.chart;

/** The flags that set single values, in the order in which helm applies them. */
public enum SetFlag {
    JSON("--set-json"),
    SET("--set"),
    STRING("--set-string"),
    FILE("--set-file"),
    LITERAL("--set-literal");

    private final String flag;

    SetFlag(String flag) {
        this.flag = flag;
    }

    String flag() {
        return flag;
    }
}
