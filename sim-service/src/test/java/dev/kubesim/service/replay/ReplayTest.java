package dev.kubesim.service.replay;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.service.hosting.Hosting;
import dev.kubesim.service.storage.SimulationKey;
import dev.kubesim.service.testing.OnBothDatabases;
import dev.kubesim.service.testing.TestLab;
import dev.kubesim.service.testing.TestService;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.core.simple.JdbcClient;

@OnBothDatabases
final class ReplayTest {
    private final TestLab lab = TestLab.create();
    private final SimulationKey key = TestService.keyOf(lab);
    private final JdbcClient jdbc = TestService.bean(JdbcClient.class);

    @Test
    void largeInputsBringTheCheckpointForwardSoACrashLeavesLittleToReplay() {
        for (int upload = 0; upload < 10; upload++) {
            lab.client()
                    .send(
                            "PUT",
                            lab.path("/files?path=big"),
                            Bytes.utf8(Integer.toString(upload).repeat(4_000_000)))
                    .expect(204);
        }
        crash();

        assertThat(jdbc.sql("""
                        SELECT COUNT(*) FROM journal WHERE simulation_id = :id
                        AND steps >= (SELECT MAX(steps) FROM checkpoint WHERE simulation_id = :id)""").param("id", key.id()).query(Integer.class).single())
                .isBetween(1, 3);
        assertThat(lab.run("head -c 3 big")).isEqualTo("999");
    }

    @Test
    void anotherEnginesHistoryIsRewoundOnceItIsShownToRepeat() {
        long first = runAndMark("kubectl create configmap one");
        String digest = lab.digest();
        runAndMark("kubectl create configmap two; sleep 5");
        upgrade();

        assertThat(lab.fork("then", JsonObject.of("atEvent", first)).digest()).isEqualTo(digest);
        assertThat(lab.get("/object-history?object=configmap/two").objects("items"))
                .hasSize(1);
    }

    @Test
    void anotherEnginesHistoryThatDoesNotRepeatIsRefusedWithTheNearestEventThatCan() {
        runAndMark("kubectl create configmap one; sleep 1");
        runAndMark("kubectl create configmap two; sleep 1");
        long wanted = runAndMark("kubectl create configmap three");
        lab.advance(1);
        upgrade();
        // To this engine, one of the inputs means something else.
        jdbc.sql(
                        "UPDATE journal SET input = ? WHERE simulation_id = ? AND steps = (SELECT MAX(steps) FROM journal WHERE simulation_id = ?)")
                .params(lastInput().replace("three", "other").getBytes(UTF_8), key.id(), key.id())
                .update();
        long later = runAndMark("kubectl create configmap four");
        String digest = lab.digest();

        assertThat(lab.post("/restore", "atEvent", wanted).refusal(409))
                .contains("another version of the engine")
                .endsWith("The nearest event that can is " + later);
        lab.client().get(lab.path("/diff?from=" + wanted)).expect(409);
        lab.client().get(lab.path("/object-history?object=configmap/one")).expect(409);
        assertThat(lab.fork("now", JsonObject.of("atEvent", later)).digest()).isEqualTo(digest);
    }

    @Test
    void aRewindNeverLandsOnALaterCheckpoint() {
        long wanted = runAndMark("kubectl create configmap one");
        lab.run("sleep 1; kubectl create configmap two");
        TestService.hibernate(lab);
        jdbc.sql("DELETE FROM checkpoint WHERE simulation_id = ? AND anchor")
                .param(key.id())
                .update();

        assertThat(lab.post("/restore", "atEvent", wanted).refusal(409)).contains("cannot be rebuilt exactly");
    }

    @Test
    void thePagesOfAnObjectsHistoryJoinUpAcrossCheckpoints() {
        lab.run("kubectl create configmap one");
        for (int round = 0; round < 3; round++) {
            lab.run("for n in a b c; do kubectl label configmap one " + round + "$n=x; done");
            TestService.hibernate(lab);
        }
        List<JsonObject> paged = new ArrayList<>();
        for (String after = "0"; !after.isEmpty(); ) {
            JsonObject page = lab.get("/object-history?object=configmap/one&limit=2&after=" + after);
            paged.addAll(page.objects("items"));
            after = page.string("next");
        }

        assertThat(paged)
                .hasSize(10)
                .isEqualTo(lab.get("/object-history?object=configmap/one").objects("items"));
    }

    private long runAndMark(String command) {
        lab.run(command);
        return lab.lastEventId();
    }

    private String lastInput() {
        return jdbc.sql("SELECT input FROM journal WHERE simulation_id = ? ORDER BY steps DESC LIMIT 1")
                .param(key.id())
                .query((row, number) -> new String(row.getBytes(1), UTF_8))
                .single();
    }

    private void crash() {
        TestService.bean(Hosting.class).forget(key).block();
    }

    private void upgrade() {
        TestService.hibernate(lab);
        jdbc.sql("UPDATE checkpoint SET engine_version = 'older' WHERE simulation_id = ?")
                .param(key.id())
                .update();
    }
}
