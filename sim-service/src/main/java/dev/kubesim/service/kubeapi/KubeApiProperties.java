package dev.kubesim.service.kubeapi;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.CharMatcher;
import java.net.URI;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;

/**
 * @param address the one to listen on
 * @param port 0 for any that is free
 * @param url the server that kubeconfigs name, where clients do not reach the port by its own address
 */
@ConfigurationProperties("kubesim.kube-api")
record KubeApiProperties(String address, int port, @Nullable URI url) {
    KubeApiProperties {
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
