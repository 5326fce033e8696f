package dev.kubesim.service.hosting;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.engine.CommandUpdate;
import dev.kubesim.engine.Simulation;
import dev.kubesim.engine.kernel.Settings;
import dev.kubesim.engine.model.Bytes;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

final class CommandLogsTest {
    @Test
    void aReaderFromBeforeHibernationGetsAllLaterOutputAndIsToldOfTheGap() {
        CommandLogs woken = new CommandLogs(List.of(1L), Duration.ofSeconds(30));
        CommandUpdate.Output error = new CommandUpdate.Output(1, true, Bytes.utf8("refused\n"));
        woken.add(error);

        CommandLogs.Page page = woken.await(1, 18, Simulation.start(Settings.withSeed(1)))
                .poll(true)
                .orElseThrow();

        assertThat(page.chunks()).containsExactly(error);
        assertThat(page.missed()).isTrue();
    }
}
