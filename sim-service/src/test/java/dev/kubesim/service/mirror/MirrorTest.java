package dev.kubesim.service.mirror;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.service.storage.Account;
import dev.kubesim.service.storage.MirrorOffers;
import dev.kubesim.service.storage.MirrorStore;
import dev.kubesim.service.storage.StoredBytes;
import dev.kubesim.service.testing.Client;
import dev.kubesim.service.testing.OnBothDatabases;
import dev.kubesim.service.testing.Regrades;
import dev.kubesim.service.testing.TestClass;
import dev.kubesim.service.testing.TestLab;
import dev.kubesim.service.testing.TestService;
import dev.kubesim.service.testing.Zips;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.core.simple.JdbcClient;

@OnBothDatabases
final class MirrorTest {
    private static final String PREFIX = "https://files.example.org/course/";

    private final String tenant = TestService.uniqueName();
    private final Client instructor = TestService.newTenant(tenant, JsonObject.of("storedBytes", 1 << 20));

    @Test
    void aStudentsLabFindsEachUploadAtOnceAndAnotherTenantsNever() {
        TestLab.create(instructor, TestLab.request("lab").with("owner", "sam"));
        TestLab lab = new TestLab(instructor.newStudent("sam"), "lab");
        TestLab stranger = TestLab.create();
        String apply = "kubectl apply -f " + PREFIX + "map.yaml";
        assertThat(lab.exec(apply).string("stderr")).contains("kubesim: ", "mirrors");

        JsonObject mirror = put("course", PREFIX, Zips.of("repo-main/map.yaml", map("one"), "repo-main/ä b+c", "text"))
                .expect(200);

        assertThat(mirror.string("topFolder")).isEqualTo("repo-main/");
        assertThat(lab.run(apply)).isEqualTo("configmap/one created\n");
        assertThat(lab.run("curl -s " + PREFIX + "%C3%A4%20b+c; wget -qO- " + PREFIX + "repo-main/ä%20b+c"))
                .isEqualTo("texttext");
        assertThat(stranger.exec(apply).string("stderr")).contains("no such host");
        assertThat(stranger.client().get("/mirrors").expect(200).objects("items"))
                .isEmpty();
        stranger.client().delete("/mirrors/course").expect(404);

        put("course", PREFIX, Zips.of("map.yaml", map("two"))).expect(200);
        lab.setClock("paused", 1);
        assertThat(lab.run(apply)).isEqualTo("configmap/two created\n");
        assertThat(lab.exec("kubectl apply -f " + PREFIX + "repo-main/map.yaml").string("stderr"))
                .contains("has no file repo-main/map.yaml", "status code=404");

        instructor.delete("/mirrors/course").expect(204);
        assertThat(lab.exec(apply).string("stderr")).contains("no such host");
        assertThat(instructor.get("/audit").expect(200).objects("items"))
                .filteredOn(entry -> entry.string("path").endsWith("/mirrors/course"))
                .extracting(entry -> entry.string("method"))
                .containsExactly("PUT", "PUT", "DELETE");
    }

    @Test
    void theLongestPrefixThatHasTheFileAnswersAPodToo() {
        put("site", "https://files.example.org", Zips.of("course/a", "outer ", "course/b", "outer ", "c", ""))
                .expect(200);
        instructor
                .send(
                        "PUT",
                        "/mirrors/course?prefix=" + PREFIX,
                        Zips.of("a", "inner "),
                        "Content-Type",
                        "application/x-www-form-urlencoded")
                .expect(200);
        TestLab lab = TestLab.create(instructor, TestLab.request("lab"));

        lab.run("kubectl run box --image=busybox:1.37 --restart=Never -- wget -qO- " + PREFIX + "a " + PREFIX + "b");
        lab.advance(30);

        assertThat(lab.run("kubectl logs box")).containsSubsequence("inner ", "outer ");
    }

    @Test
    void thePastDoesNotDependOnTheMirrorAsItIsNow() {
        put("course", PREFIX, Zips.of("app/kustomization.yaml", "resources: [map.yaml]", "app/map.yaml", map("one")))
                .expect(200);
        put(
                        "repository",
                        "https://github.com/team/shop",
                        Zips.of("kustomization.yaml", "resources: [" + PREFIX + "app/map.yaml]"))
                .expect(200);
        TestLab lab = TestLab.create(instructor, TestLab.request("lab"));
        lab.run("kubectl apply -k github.com/team/shop");
        long event = lab.lastEventId();
        String digest = lab.digest();

        put("course", PREFIX, Zips.of("app/map.yaml", map("two"))).expect(200);
        instructor.delete("/mirrors/repository").expect(204);
        lab.run("kubectl delete configmap one");

        TestLab fork = lab.fork("fork", JsonObject.of("atEvent", event));
        assertThat(fork.digest()).isEqualTo(digest);
        lab.post("/restore", "atEvent", event).expect(200);
        assertThat(lab.digest()).isEqualTo(digest);
        TestService.hibernate(lab);
        assertThat(lab.run("kubectl apply -f " + PREFIX + "app/map.yaml")).isEqualTo("configmap/two created\n");
    }

    @Test
    void aRegradeReplaysWhatTheStudentRead() {
        String scenario = """
                title: Maps
                objectives:
                  - {id: map, title: Map, checks: [{cel: "'WANTED' in configmap"}], solution: 'true'}
                """;
        instructor
                .send("PUT", "/scenarios/maps", Bytes.utf8(scenario.replace("WANTED", "uno")))
                .expect(200);
        put("course", PREFIX, Zips.of("map.yaml", map("one"))).expect(200);
        TestClass group = TestClass.create(
                instructor,
                JsonObject.of("name", "c", "students", List.of("sam")),
                TestClass.assignment("week", "scenario", "maps"));
        group.start("sam", "week")
                .run("kubectl create -f " + PREFIX + "map.yaml; kubectl delete configmap one; submit");
        instructor.delete("/mirrors/course").expect(204);
        instructor
                .send("PUT", "/scenarios/maps", Bytes.utf8(scenario.replace("WANTED", "one")))
                .expect(200);

        JsonObject finding = Regrades.preview(instructor, group.path("/assignments/week"))
                .objects("items")
                .get(0);

        assertThat(finding.object("before").integer("score")).isZero();
        assertThat(finding.object("after").integer("score")).isEqualTo(10);
    }

    @Test
    void aRefusedUploadLeavesTheMirrorAndTheQuotaAsTheyWere() {
        put("course", PREFIX, Zips.of("a", noise(600_000))).expect(200);
        long charged = charged();
        byte[] damaged = Zips.of("a", noise(1000)).toArray();
        damaged[500] ^= 1;

        assertThat(charged).isGreaterThan(600_000);
        assertThat(put("course", PREFIX, Bytes.copyOf(damaged)).refusal(400)).contains("damaged");
        assertThat(put("more", PREFIX + "more", Zips.of("a", noise(600_000))).refusal(403))
                .contains("quota.storedBytes");
        assertThat(put("twin", "http://FILES.example.org/course", Zips.of("a", ""))
                        .refusal(409))
                .contains("\"course\"");
        for (String prefix : List.of(
                "files.example.org",
                "https://web/",
                "https://web.default.svc/",
                "https://192.0.2.1/",
                "https://a.org:8443/",
                "https://me@a.org/",
                "https://a.org/%2500",
                "https://a.org/%3Fq")) {
            assertThat(put("other", prefix, Zips.of("a", "")).refusal(400)).startsWith("prefix: ");
        }
        assertThat(instructor.get("/mirrors/course").expect(200).integer("bytes"))
                .isEqualTo(600_000);
        assertThat(charged()).isEqualTo(charged);

        put("course", PREFIX, Zips.of("b", noise(600_000))).expect(200);
        assertThat(charged()).isEqualTo(charged);
        instructor.delete("/mirrors/course").expect(204);
        assertThat(charged()).isZero();
        assertThat(rows()).isZero();
    }

    @Test
    void aLabLearnsOfWhatAnotherReplicaHasStored() {
        TestLab lab = TestLab.create(instructor, TestLab.request("lab"));
        MirrorStore.Entry entry = new MirrorStore.Entry(
                "other", PREFIX, "files.example.org/course/", "", 1, 4, "1", TestService.CLOCK.millis());

        TestService.bean(MirrorStore.class)
                .put(tenant, entry, List.of("a"), path -> Bytes.utf8("text").toArray());
        TestService.bean(MirrorOffers.class).followOtherReplicas();

        assertThat(lab.run("curl -s " + PREFIX + "a")).isEqualTo("text");
    }

    @Test
    void helmInstallsFromATenantsMirror() {
        TestLab lab = TestLab.create(instructor, TestLab.request("lab"));
        lab.run("helm create shop && helm package shop && helm repo index .");
        Function<String, Bytes> file =
                path -> instructor.get(lab.path("/files?path=" + path)).body();
        put(
                        "charts",
                        PREFIX,
                        Zips.of("index.yaml", file.apply("index.yaml"), "shop-0.1.0.tgz", file.apply("shop-0.1.0.tgz")))
                .expect(200);

        assertThat(lab.run("helm repo add course " + PREFIX + " && helm install one course/shop"))
                .containsOnlyOnce("has been added")
                .containsOnlyOnce("STATUS: deployed");
    }

    @Test
    void aTenantTakesItsMirrorsWithIt() {
        put("course", PREFIX, Zips.of("map.yaml", map("one"))).expect(200);
        TestLab.create(instructor, TestLab.request("lab")).run("curl -fs " + PREFIX + "map.yaml");

        TestService.admin().delete("/tenants/" + tenant).expect(204);

        assertThat(rows()).isZero();
        TestLab namesake = TestLab.create(TestService.newTenant(tenant, JsonObject.EMPTY), TestLab.request("lab"));
        assertThat(namesake.exec("curl -fs " + PREFIX + "map.yaml").integer("exitCode"))
                .isEqualTo(6);
    }

    private Client.Reply put(String name, String prefix, Bytes zip) {
        return instructor.send("PUT", "/mirrors/" + name + "?prefix=" + prefix, zip, "Content-Type", "application/zip");
    }

    private long charged() {
        return TestService.bean(StoredBytes.class).of(Account.ofTenant(tenant));
    }

    private int rows() {
        return TestService.bean(JdbcClient.class)
                .sql("SELECT COUNT(*) FROM mirror WHERE tenant = ?")
                .param(tenant)
                .query(Integer.class)
                .single();
    }

    private static String map(String name) {
        return "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: " + name + "}\n";
    }

    private static Bytes noise(int size) {
        byte[] bytes = new byte[size];
        new Random(1).nextBytes(bytes);
        return Bytes.copyOf(bytes);
    }
}
