package dev.kubesim.service.kubeapi;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.service.testing.Client;
import dev.kubesim.service.testing.Issuer;
import dev.kubesim.service.testing.Replica;
import dev.kubesim.service.testing.TestLab;
import dev.kubesim.service.testing.TestService;
import java.io.IOException;
import java.math.BigInteger;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.time.Instant;
import java.util.Base64;
import java.util.Date;
import java.util.stream.Stream;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.asn1.x509.GeneralName;
import org.bouncycastle.asn1.x509.GeneralNames;
import org.bouncycastle.cert.jcajce.JcaX509v3CertificateBuilder;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Who gets in on the Kubernetes port, and whom they find there. */
final class PortAccessTest {
    private static final String MAPS = "/api/v1/namespaces/default/configmaps";

    @Test
    void revokingATokenEndsItsWatchesAndKubeconfigs() {
        TestLab lab =
                TestLab.create(TestService.newTenant(), TestLab.request("lab").with("owner", "sam"));
        Client sam = lab.client().newStudent("sam");
        ClusterClient cluster = ClusterClient.of(new TestLab(sam, "lab"));
        String samsToken =
                lab.client().get("/audit").expect(200).objects("items").get(0).string("created");

        try (Stream<JsonObject> watch = cluster.watch(MAPS, "")) {
            lab.client().delete("/tokens/" + samsToken).expect(204);
            lab.run("kubectl create configmap unseen");
            assertThat(watch.map(JsonObject::toString)).isNotEmpty().noneMatch(event -> event.contains("unseen"));
        }
        assertThat(cluster.get(MAPS).statusCode()).isEqualTo(401);
    }

    @Test
    void aProvidersUserGetsAKubeconfigWhoseWatchesCountAgainstTheTenant() {
        String tenant = TestService.uniqueName();
        TestLab lab = TestLab.create(
                TestService.newTenant(tenant, JsonObject.of("streams", 0)),
                TestLab.request("lab").with("owner", "sam"));
        String jwt = Issuer.sign(JsonObject.of("iss", Issuer.url(), "aud", "kubesim", "sub", "sam")
                .with("tenant", tenant)
                .with("exp", Instant.now().getEpochSecond() + 600));
        ClusterClient cluster = ClusterClient.of(new TestLab(lab.client().as(jwt), "lab"));

        assertThat(cluster.get(MAPS).statusCode()).isEqualTo(200);
        HttpResponse<String> refused = cluster.get(MAPS + "?watch=true");
        assertThat(refused.body()).contains("TooManyRequests", "quota.streams");
        assertThat(refused.headers().firstValue("Retry-After")).hasValue("1");
    }

    @Test
    @SuppressWarnings("JavaUtilDate") // Bouncy Castle takes no other.
    void thePortShowsTheOperatorsOwnCertificate(@TempDir Path data) throws Exception {
        KeyPair pair = KeyPairGenerator.getInstance("EC").generateKeyPair();
        X500Name name = new X500Name("CN=The operator");
        Instant now = Instant.now();
        byte[] signed = new JcaX509v3CertificateBuilder(
                        name,
                        BigInteger.ONE,
                        Date.from(now.minusSeconds(60)),
                        Date.from(now.plusSeconds(3600)),
                        name,
                        pair.getPublic())
                .addExtension(
                        Extension.subjectAlternativeName,
                        false,
                        new GeneralNames(new GeneralName(GeneralName.iPAddress, "127.0.0.1")))
                .build(new JcaContentSignerBuilder("SHA256withECDSA").build(pair.getPrivate()))
                .getEncoded();
        Path certificate = writePem(data.resolve("tls.crt"), "CERTIFICATE", signed);
        Path key = writePem(
                data.resolve("tls.key"), "PRIVATE KEY", pair.getPrivate().getEncoded());

        try (Replica service = new Replica(
                data,
                "--kubesim.kube-api.certificate=" + certificate,
                "--kubesim.kube-api.key=" + key,
                "--kubesim.kube-api.authority=" + certificate)) {
            HttpResponse<String> answer = ClusterClient.of(TestLab.create(service.admin(), TestLab.request("lab")))
                    .get(MAPS);

            assertThat(answer.statusCode()).isEqualTo(200);
            assertThat(answer.sslSession().orElseThrow().getPeerPrincipal().getName())
                    .isEqualTo("CN=The operator");
        }
    }

    private static Path writePem(Path file, String label, byte[] content) throws IOException {
        return Files.writeString(
                file,
                "-----BEGIN " + label + "-----\n" + Base64.getMimeEncoder().encodeToString(content) + "\n-----END "
                        + label + "-----\n");
    }
}
