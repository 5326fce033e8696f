package dev.kubesim.service;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Trees;
import dev.kubesim.service.hosting.Hosting;
import dev.kubesim.service.testing.TestLab;
import dev.kubesim.service.testing.TestService;
import org.junit.jupiter.api.Test;

/** No answer fails, and nothing stored changes, for half of an emoji. */
final class SurrogatesTest {
    private final TestLab lab = TestLab.create();

    @Test
    void anEmojiAtTheCutOfALogOrOfACommandIsKeptOrDroppedWhole() {
        for (String start : new String[] {"", "a"}) {
            String line = start + "😀".repeat(2100);
            lab.run("kubectl run p" + start + " --image=busybox -- sh -c 'echo " + line + "; exit 1'");
            lab.exec(start + "echo " + line + " >&2; false");
        }
        lab.advance(20);

        JsonObject diagnosis = lab.get("/diagnosis");
        assertThat(diagnosis.toString()).contains("😀...");
        assertThat(Trees.wellFormed(diagnosis)).isSameAs(diagnosis);
        assertThat(lab.events("limit=1000"))
                .allSatisfy(event -> assertThat(Trees.wellFormed(event)).isSameAs(event));
    }

    @Test
    void aLoneSurrogateIsTheSameAfterACrash() {
        JsonObject labels = lab.client()
                .post("/simulations", TestLab.request("labelled").with("labels", JsonObject.of("a", "b\ud83d")))
                .expect(201)
                .object("labels");
        lab.run("""
                kubectl create configmap typed --from-literal=a='x\ud83d' --from-literal=b=$'\\ud83dx'
                echo '{"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "read"}, "data": {"a": "x\\ud83d"}}' | kubectl create -f -
                kubectl run p --image=busybox -- sh -c 'x=$(printf "\\377"); y=$'"'\\\\ud83dz'"'; echo $x $y; sleep 999'
                mkdir $'\\xff'; cd $'\\xff'; sleep 9
                """);
        lab.exec("kubectl get pod $'\\xff'; $'\\ud83d'");
        String digest = lab.digest();
        var events = lab.events("limit=1000");

        TestService.bean(Hosting.class).forget(TestService.keyOf(lab)).block();

        assertThat(lab.digest()).isEqualTo(digest);
        assertThat(lab.events("limit=1000")).isEqualTo(events);
        assertThat(lab.get("/overview").toString()).contains("\"p\"");
        assertThat(lab.run("kubectl get configmap typed read -o jsonpath='{.items[*].data.a}'"))
                .isEqualTo("x\ufffd x\ufffd");
        assertThat(labels).isEqualTo(JsonObject.of("a", "b\ufffd"));
        assertThat(lab.client().get("/simulations/labelled").expect(200).object("labels"))
                .isEqualTo(labels);
        assertThat(lab.run("""
                jq -rn '"a😀b" | .[1:2]'; awk 'BEGIN { print substr("😀b", 1, 1) }'; x=😀b; echo ${x:0:1}; echo $x | cut -c1
                """)).isEqualTo("😀\n".repeat(4));
    }
}
