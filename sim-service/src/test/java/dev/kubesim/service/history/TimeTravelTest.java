package dev.kubesim.service.history;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.service.testing.OnBothDatabases;
import dev.kubesim.service.testing.TestLab;
import dev.kubesim.service.testing.TestService;
import java.util.List;
import org.junit.jupiter.api.Test;

@OnBothDatabases
final class TimeTravelTest {
    private final TestLab lab =
            TestLab.create(TestService.newTenant(), TestLab.request("lab").with("owner", "sam"));

    @Test
    void aDiffHasTheObjectsAndFieldsThatChanged() {
        lab.run("kubectl create configmap kept --from-literal=colour=red; kubectl create configmap dropped");
        long from = lab.lastEventId();
        lab.run(
                "kubectl patch configmap kept -p '{\"data\":{\"colour\":\"blue\"}}'; kubectl delete configmap dropped; sleep 60");
        long to = lab.lastEventId();
        lab.run("kubectl create configmap later");

        List<JsonObject> changes = lab.get("/diff?from=" + from + "&to=" + to).objects("items");

        assertThat(changes)
                .extracting(change ->
                        change.string("change") + " " + change.object("object").string("name"))
                .containsExactly("deleted dropped", "modified kept");
        assertThat(changes.get(1).objects("fields"))
                .containsExactly(JsonObject.of("path", "data.colour", "before", "red", "after", "blue"));
        assertThat(lab.get("/diff?from=" + from + "&after=2").objects("items"))
                .extracting(change -> change.string("change"))
                .containsExactly("added");
    }

    @Test
    void anObjectsHistorySaysWhoChangedIt() {
        lab.run("kubectl create deployment web --image=nginx:1.27; sleep 30");
        TestService.hibernate(lab);
        new TestLab(lab.client().newStudent("sam"), "lab").run("kubectl scale deployment web --replicas=0; sleep 1");
        lab.post("/restore", "atEvent", lab.lastEventId()).expect(200);

        List<JsonObject> changes =
                lab.get("/object-history?object=deployment/web&timeline=1").objects("items");

        assertThat(changes.stream().filter(change -> change.has("actor")))
                .extracting(change -> change.string("change") + " by " + change.string("actor"))
                .containsExactly("added by instructor", "modified by sam");
        assertThat(changes)
                .extracting(change -> change.string("writer"))
                .anyMatch(writer -> writer.contains("deployment-controller"));
        assertThat(lab.get("/object-history?object=deployment/web&timeline=1&limit=1&after=1")
                        .objects("items"))
                .containsExactly(changes.get(1));
        assertThat(lab.get("/object-history?object=deployment/web").objects("items"))
                .isEmpty();
    }
}
