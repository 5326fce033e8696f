package dev.kubesim.engine.shell.process;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.annotation.JsonTypeName;

/** The timers of processes. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME)
sealed interface Wakeup {
    @JsonTypeName("run")
    record Run(ProcessId process) implements Wakeup {}

    @JsonTypeName("reportExit")
    record ReportExit(Owner owner, ProcessId process, int exitCode) implements Wakeup {}

    /** No process of the userland has been busy for a while. */
    @JsonTypeName("coolDown")
    record CoolDown(String userland) implements Wakeup {}
}
