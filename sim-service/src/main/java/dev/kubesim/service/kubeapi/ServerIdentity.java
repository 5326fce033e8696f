package dev.kubesim.service.kubeapi;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslContextBuilder;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Base64;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** The certificate that the Kubernetes port shows, the operator's or the service's own, and what trusts it. */
@Component
final class ServerIdentity {
    private final SslContext tls;
    private final @Nullable String authorityPem;

    ServerIdentity(KubeApiProperties properties, CertificateAuthority own) throws IOException {
        File authority = properties.authority();
        if (properties.certificate() == null) {
            tls = own.serverContext(properties.host());
            authorityPem = own.certificatePem();
        } else {
            tls = SslContextBuilder.forServer(properties.certificate(), properties.key())
                    .build();
            authorityPem = authority == null ? null : Files.readString(authority.toPath());
        }
    }

    SslContext tls() {
        return tls;
    }

    /** As a kubeconfig holds it. Null where clients trust the certificate already. */
    @Nullable
    String authorityData() {
        return authorityPem == null ? null : Base64.getEncoder().encodeToString(authorityPem.getBytes(UTF_8));
    }
}
