package dev.kubesim.engine.machine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.engine.kernel.Kernel;
import dev.kubesim.engine.kernel.Settings;
import dev.kubesim.engine.shell.files.Volumes;
import dev.kubesim.engine.text.Bytes;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

final class MachinesTest {
    private final List<String> calls = new ArrayList<>();
    private Kernel kernel = Kernel.start(Settings.withSeed(1));
    private Machines machines = wire();

    private Machines wire() {
        Machines wired = new Machines(kernel, new Volumes(kernel));
        wired.enable(new Recorder("first", calls));
        wired.enable(new Recorder("second", calls));
        kernel.finishWiring();
        return wired;
    }

    private record Recorder(String name, List<String> calls) implements Daemon {
        @Override
        public void install(Machine machine) {
            calls.add("install " + name);
        }

        @Override
        public void start(Machine machine) {
            calls.add("start " + name);
        }

        @Override
        public void kill(Machine machine) {
            calls.add("kill " + name);
        }
    }

    @BeforeEach
    void addAMachine() {
        machines.add(machines.build("m", 1000, 1 << 30));
        assertThat(calls).containsExactly("install first", "install second");
        calls.clear();
    }

    @Test
    void itBootsOnceItsLastCauseIsGoneAndKeepsItsDisk() {
        machines.diskOf(machines.get("m")).write("/data/file", Bytes.utf8("kept"));
        machines.setFault("a", "m", NodeFault.POWER_OFF);
        machines.setFault("b", "m", NodeFault.POWER_OFF);
        machines.clearFault("a");
        assertThat(machines.get("m").hasPower()).isFalse();
        machines.clearFault("b");
        assertThat(machines.get("m")).matches(machine -> machine.hasPower() && !machine.isUp());

        kernel = Kernel.restore(kernel.snapshot());
        machines = wire();
        kernel.timeline().fireNext();
        assertThat(calls).containsExactly("kill second", "kill first", "start first", "start second");
        assertThat(machines.get("m").boots()).isEqualTo(2);
        assertThat(machines.diskOf(machines.get("m")).find("/data/file")).isPresent();
    }

    @Test
    void aCutWhileItBootsEndsTheBoot() {
        machines.setFault("a", "m", NodeFault.POWER_OFF);
        machines.clearFault("a");
        machines.setFault("a", "m", NodeFault.POWER_OFF);
        assertThat(kernel.timeline().nextDueMillis()).isEqualTo(Long.MAX_VALUE);
    }
}
