package dev.kubesim.engine.pki;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.engine.cluster.CommandResult;
import dev.kubesim.engine.transcript.Player;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The real openssl reads and verifies what a lab makes, and a lab what the real one makes. */
final class RealOpensslTest {
    /** Each side runs this, and then checks the other's files. */
    private static final String MAKE = """
            set -e
            openssl req -x509 -newkey %1$s -nodes -keyout root.key -out root.crt -subj /O=School/CN=Root -days 36500
            openssl req -newkey %2$s -passout pass:secret -keyout middle.key -out middle.csr -subj /CN=Middle
            echo basicConstraints=critical,CA:true,pathlen:0 >middle.conf
            openssl x509 -req -in middle.csr -CA root.crt -CAkey root.key -extfile middle.conf -days 36500 -out middle.crt
            openssl req -newkey %3$s -nodes -keyout leaf.key -out leaf.csr -subj /CN=shop -addext subjectAltName=DNS:shop.test
            openssl x509 -req -in leaf.csr -copy_extensions copy -CA middle.crt -CAkey middle.key -passin pass:secret -days 36500 -out leaf.crt
            """;

    private static final String CHECK = """
            set -e
            openssl verify -attime 4000000000 -verify_hostname shop.test -CAfile root.crt -untrusted middle.crt leaf.crt
            openssl req -in leaf.csr -verify -noout 2>&1
            for name in root middle leaf; do
              openssl pkey -in $name.key -passin pass:secret -check -noout
              openssl x509 -in $name.crt -pubkey -noout >public
              openssl pkey -in $name.key -passin pass:secret -pubout | cmp - public
            done
            """;

    private static final String CHECKED =
            "leaf.crt: OK\nCertificate request self-signature verify OK\n" + "Key is valid\n".repeat(3);
    private static final List<String> FILES =
            List.of("root.key", "root.crt", "middle.key", "middle.crt", "leaf.key", "leaf.csr", "leaf.crt");

    private final Player lab = new Player();

    @TempDir
    private Path folder;

    @ParameterizedTest
    @CsvSource({
        "rsa:4096, ec -pkeyopt ec_paramgen_curve:P-384, ed25519",
        "ed25519, rsa:3072, ec -pkeyopt ec_paramgen_curve:P-521",
        "ec -pkeyopt ec_paramgen_curve:P-256, ed25519, rsa:1111"
    })
    void theRealOneVerifiesOurChain(String root, String middle, String leaf) throws Exception {
        inLab(String.format(Locale.ROOT, MAKE, root, middle, leaf));
        takeOut(FILES);
        assertThat(onHost(CHECK)).isEqualTo(CHECKED);
    }

    @ParameterizedTest
    @CsvSource({
        "rsa:2048, ec -pkeyopt ec_paramgen_curve:P-384, ed25519",
        "ed25519, rsa:1111, ec -pkeyopt ec_paramgen_curve:P-521",
        "ec -pkeyopt ec_paramgen_curve:P-256, ed25519, rsa:1024"
    })
    void oursVerifiesTheRealOnesChain(String root, String middle, String leaf) throws Exception {
        onHost(String.format(Locale.ROOT, MAKE, root, middle, leaf));
        for (String name : FILES) {
            inLab("cat >" + name + " <<END\n" + Files.readString(folder.resolve(name)) + "END");
        }
        assertThat(inLab(CHECK)).isEqualTo(CHECKED);
    }

    @Test
    void theRealOneVerifiesWhatTheClusterIssues() throws Exception {
        onHost("openssl req -newkey ed25519 -nodes -keyout jane.key -out jane.csr -subj /CN=jane/O=b/O=a");
        inLab("""
                kubectl create -f - <<END
                apiVersion: certificates.k8s.io/v1
                kind: CertificateSigningRequest
                metadata: {name: jane}
                spec: {signerName: kubernetes.io/kube-apiserver-client, usages: [client auth], request: REQUEST}
                END
                kubectl certificate approve jane
                kubectl get csr jane -o jsonpath={.status.certificate} | base64 -d >jane.crt
                kubectl get cm kube-root-ca.crt -o jsonpath='{.data.ca\\.crt}' >ca.crt
                openssl s_client -connect kubernetes.default.svc:443 </dev/null | openssl x509 >server.crt
                """.replace(
                "REQUEST}", Base64.getEncoder().encodeToString(Files.readAllBytes(folder.resolve("jane.csr"))) + "}"));
        takeOut(List.of("jane.crt", "ca.crt", "server.crt"));
        String verify =
                "openssl verify -x509_strict -check_ss_sig -CAfile ca.crt -attime $(date -d 2026-06-01 +%s) -purpose ";
        assertThat(onHost(verify + "sslclient jane.crt; " + verify + "sslserver -verify_ip 10.96.0.1 server.crt"))
                .isEqualTo("jane.crt: OK\nserver.crt: OK\n");
    }

    private String inLab(String script) {
        CommandResult result = lab.play("(\n" + script + "\n)");
        assertThat(result.exitCode()).as(result.stderr()).isZero();
        return result.stdout();
    }

    private void takeOut(List<String> names) throws IOException {
        for (String name : names) {
            Files.writeString(folder.resolve(name), inLab("cat " + name));
        }
    }

    private String onHost(String script) throws IOException, InterruptedException {
        Path errors = folder.resolve("errors");
        Process shell = new ProcessBuilder("sh", "-c", script)
                .directory(folder.toFile())
                .redirectError(errors.toFile())
                .start();
        shell.getOutputStream().close();
        String printed = new String(shell.getInputStream().readAllBytes(), UTF_8);
        assertThat(shell.waitFor()).as(Files.readString(errors)).isZero();
        return printed;
    }
}
