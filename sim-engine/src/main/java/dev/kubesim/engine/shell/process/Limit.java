package dev.kubesim.engine.shell.process;

/** The resources that setrlimit(2) bounds, in the kernel's order, with what a container gets of each. */
public enum Limit {
    CPU("cpu time", "seconds"),
    FILE_SIZE("file size", "bytes"),
    DATA("data size", "bytes"),
    STACK("stack size", "bytes", 8 << 20, Allowances.UNLIMITED),
    CORE("core file size", "bytes"),
    RESIDENT("resident set", "bytes"),
    PROCESSES("processes", "processes"),
    OPEN_FILES("open files", "files", 1 << 20, 1 << 20),
    LOCKED("locked memory", "bytes", 8 << 20, 8 << 20),
    ADDRESS_SPACE("address space", "bytes"),
    LOCKS("file locks", "locks"),
    SIGNALS("pending signals", "signals", 31_000, 31_000),
    QUEUES("msgqueue size", "bytes", 819_200, 819_200),
    NICENESS("nice priority", "", 0, 0),
    PRIORITY("realtime priority", "", 0, 0),
    REAL_TIME("realtime timeout", "us");

    final String label;
    final String unit;
    final long usualSoft;
    final long usualHard;

    Limit(String label, String unit) {
        this(label, unit, Allowances.UNLIMITED, Allowances.UNLIMITED);
    }

    Limit(String label, String unit, long usualSoft, long usualHard) {
        this.label = label;
        this.unit = unit;
        this.usualSoft = usualSoft;
        this.usualHard = usualHard;
    }
}
