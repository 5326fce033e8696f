package dev.kubesim.service.tenant;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.service.testing.Client;
import dev.kubesim.service.testing.EventSource;
import dev.kubesim.service.testing.TestLab;
import dev.kubesim.service.testing.TestService;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

final class QuotaTest {
    private final String tenant = TestService.uniqueName();

    private TestLab labWith(Object... quota) {
        return TestLab.create(TestService.newTenant(tenant, JsonObject.of(quota)), TestLab.request("lab"));
    }

    private void changeTo(Object... quota) {
        TestService.admin()
                .send("PATCH", "/tenants/" + tenant, JsonObject.of("quota", JsonObject.of(quota)))
                .expect(200);
    }

    @Test
    void addingANodeStopsAtTheQuotaUntilItIsRaised() {
        TestLab lab = labWith("nodes", 3);
        assertThat(lab.post("/chaos", "type", "node-add").refusal(400)).contains("at most 3 nodes");

        changeTo("nodes", 4);
        lab.post("/chaos", "type", "node-add").expect(201);
    }

    @Test
    void aMillionReplicasStopAtTheQuotaAndCanBeTakenBack() {
        TestLab lab = labWith("objects", 150);
        lab.run("kubectl create deployment web --image=nginx:1.27 --replicas=1000000; sleep 5");

        assertThat(lab.run("kubectl get deployment web -o yaml")).contains("ReplicaFailure", "150 objects");
        assertThat(lab.exec("kubectl create configmap more").string("stderr"))
                .contains("quota of 150 objects is used up");
        lab.run("kubectl delete deployment web; sleep 60; kubectl create configmap more");
    }

    @Test
    void storedBytesStopAtTheQuota() {
        TestLab lab = labWith("bytes", 200_000);
        assertThat(lab.exec("seq 50000 > big; kubectl create configmap big --from-file=big")
                        .string("stderr"))
                .contains("quota of 200000 stored bytes is used up");
    }

    @Test
    void aQuotaIsNoPartOfALabsState() {
        TestLab lab = labWith("objects", 500);
        String digest = lab.digest();
        changeTo("objects", 1);

        assertThat(lab.digest()).isEqualTo(digest).isEqualTo(TestLab.create().digest());
        assertThat(lab.fork("copy", JsonObject.of("atEvent", lab.lastEventId()))
                        .exec("kubectl create configmap more")
                        .string("stderr"))
                .contains("quota of 1 objects");
    }

    @Test
    void aStreamPastTheQuotaIsRefusedUntilAnotherEnds() {
        TestLab lab = labWith("streams", 1);
        try (EventSource command = lab.execStream("cat")) {
            String id = command.next().data().string("id");
            assertThat(lab.client().get(lab.path("/events/stream")).refusal(429))
                    .contains("quota.streams");

            lab.post("/commands/" + id + "/stdin", "close", true).expect(204);
            command.rest();
        }
        lab.digest();
        lab.follow("").close();
    }

    @Test
    void aStudentCannotTakeTheStreamsOfClassmates() {
        Client instructor = TestService.newTenant(tenant, JsonObject.of("streams", 4));
        TestLab.create(instructor, TestLab.request("sam").with("owner", "sam"));
        TestLab.create(instructor, TestLab.request("kim").with("owner", "kim"));
        TestLab sam = new TestLab(instructor.newStudent("sam"), "sam");
        List<EventSource> open = List.of(sam.follow(""), sam.follow(""));

        assertThat(sam.client().get(sam.path("/events/stream")).refusal(429)).contains("a student half");
        new TestLab(instructor.newStudent("kim"), "kim").follow("").close();
        open.forEach(EventSource::close);
    }

    @Test
    void aTokenPastItsRateIsToldToRetryAndOthersGoOn() {
        Client hasty = TestService.newTenant(tenant, JsonObject.of("requestsPerSecond", 1));
        Client other = hasty.newStudent("sam");

        Client.Reply refused = Stream.generate(() -> hasty.get("/me"))
                .limit(500)
                .filter(reply -> reply.status() != 200)
                .findFirst()
                .orElseThrow();

        assertThat(refused.refusal(429)).contains("quota.requestsPerSecond");
        assertThat(refused.headers().firstValue("Retry-After")).hasValue("1");
        other.get("/me").expect(200);
    }
}
