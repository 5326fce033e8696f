package dev.kubesim.service.kubeapi;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.CharMatcher;
import java.io.File;
import java.net.URI;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;

/**
 * @param address the one to listen on
 * @param port 0 for any that is free
 * @param url the server that kubeconfigs name, where clients do not reach the port by its own address
 * @param certificate the operator's own chain, as PEM, in place of one that the service signs
 * @param key that certificate's private key, as PEM
 * @param authority what kubeconfigs trust with that certificate; without it, clients use their system's authorities
 */
@ConfigurationProperties("kubesim.kube-api")
record KubeApiProperties(
        String address,
        int port,
        @Nullable URI url,
        @Nullable File certificate,
        @Nullable File key,
        @Nullable File authority) {
    KubeApiProperties {
        checkArgument(
                (certificate == null) == (key == null), "kubesim.kube-api.certificate and key must be set together");
        checkArgument(
                authority == null || certificate != null, "kubesim.kube-api.authority needs a certificate and a key");
        checkArgument(
                url == null || ("https".equals(url.getScheme()) && url.getHost() != null),
                "kubesim.kube-api.url must be like https://labs.example.com:8443, not %s",
                url);
    }

    /** The name or address that clients connect to. */
    String host() {
        if (url != null) {
            return CharMatcher.anyOf("[]").trimFrom(url.getHost());
        }
        return address.equals("0.0.0.0") || address.equals("::") ? "127.0.0.1" : address;
    }
}
