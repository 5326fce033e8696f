package dev.kubesim.engine.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

final class OutagesTest {
    private static final SystemComponent SCHEDULER = SystemComponent.Server.SCHEDULER;
    private static final SystemComponent JOBS = new SystemComponent.Controller("job-controller");
    private static final Outages.Cause FIRST = new Outages.Cause.Fault("1");
    private static final Outages.Cause SECOND = new Outages.Cause.Fault("2");

    @Test
    void aComponentIsBackOnlyOnceItsLastCauseIsGone() {
        Outages outages = Kernel.start(Settings.withSeed(1)).outages();
        List<SystemComponent> changed = new ArrayList<>();
        outages.onChange(changed::add);
        outages.add(SCHEDULER, FIRST);
        outages.add(SCHEDULER, SECOND);
        outages.add(JOBS, FIRST);

        outages.remove(FIRST);
        assertThat(outages.isStopped(SCHEDULER)).isTrue();
        assertThat(changed).containsExactly(SCHEDULER, JOBS, JOBS);

        outages.remove(SECOND);
        assertThat(outages.isStopped(SCHEDULER)).isFalse();
        assertThat(changed).containsExactly(SCHEDULER, JOBS, JOBS, SCHEDULER);
    }
}
