package dev.kubesim.service.webhook;

import static com.google.common.base.Preconditions.checkArgument;

import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * @param allowedOrigins such as {@code https://lms.example.com}. Nothing is ever sent elsewhere, and by default nowhere.
 * @param firstRetry each later wait is three times the one before
 */
@ConfigurationProperties("kubesim.webhooks")
record WebhookProperties(
        @DefaultValue List<URI> allowedOrigins,
        @DefaultValue("5s") Duration firstRetry) {
    WebhookProperties {
        for (URI origin : allowedOrigins) {
            checkArgument(
                    isHttp(origin) && origin.getPath().matches("/?"),
                    "kubesim.webhooks.allowed-origins must be like https://lms.example.com, not %s",
                    origin);
        }
    }

    boolean allows(URI url) {
        return isHttp(url)
                && allowedOrigins.stream().anyMatch(origin -> originOf(origin).equals(originOf(url)));
    }

    private static boolean isHttp(URI url) {
        return ("http".equals(url.getScheme()) || "https".equals(url.getScheme()))
                && url.getHost() != null
                && url.getRawUserInfo() == null;
    }

    private static String originOf(URI url) {
        int usualPort = url.getScheme().equals("https") ? 443 : 80;
        return url.getScheme() + "://" + url.getHost().toLowerCase(Locale.ROOT) + ":"
                + (url.getPort() < 0 ? usualPort : url.getPort());
    }
}
